from themeflow.eval.corpus import read_corpus


def test_a_reference_with_a_stray_byte_is_read(tmp_path):
    for name, content in {
        "docs/D0001A/one.txt": b"An invented ferry sank off Orlen on Monday.",
        "models/D0001.M.100.A.A": b"Orlen\xd5s ferry sank.",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(content)
    [topic] = read_corpus(tmp_path).topics
    assert topic.references[0].endswith("s ferry sank.")
