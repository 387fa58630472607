#!/bin/sh
# A nightly job: bring a workspace up to date with a folder of stories, then write the day's briefs and tables.
# Each subfolder of ARTICLES is one story. Under cron, set THEMEFLOW to the command's whole path.
#
#     examples/nightly.sh ARTICLES WORKSPACE OUT
set -eu
[ $# -eq 3 ] || { echo "usage: $0 ARTICLES WORKSPACE OUT" >&2; exit 2; }
themeflow=${THEMEFLOW:-themeflow}
today=$3/$(date +%F)

# Only new and changed files are parsed. --prune forgets those that have gone.
"$themeflow" ingest "$1" --each --prune -w "$2"
mkdir -p "$today"
"$themeflow" sql -w "$2" -o "$today/figures.csv" "
    SELECT DISTINCT collection, measure, figure, date, article FROM reported_figures WHERE latest ORDER BY ALL"
# Last, since a story that cannot be summarized fails the job once the others are written.
"$themeflow" summarize -w "$2" --all --format markdown --out-dir "$today/briefs"
