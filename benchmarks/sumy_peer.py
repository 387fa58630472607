"""sumy's LexRank on each text file of a folder, as its own manual runs it: `python -m benchmarks.sumy_peer FOLDER`."""

import sys
from pathlib import Path


def main(folder: Path) -> None:
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    summarizer, tokenizer = LexRankSummarizer(Stemmer("english")), Tokenizer("english")
    summarizer.stop_words = get_stop_words("english")
    for path in sorted(folder.iterdir()):
        print(*summarizer(PlaintextParser.from_file(str(path), tokenizer).document, 4))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
