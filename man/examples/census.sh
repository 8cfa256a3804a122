#!/bin/sh
# Plots each species' population over time, from summaries on standard input:
#   bodyhop meadow --every 300 --ticks 100000 | sh census.sh >meadow.svg
set -eu

table_path=$(mktemp)
trap 'rm -f "$table_path"' EXIT

# A header row, then one row per summary. Omits species that are always zero.
jq -rs '([.[].population | to_entries[] | select(.value > 0).key] | unique)
        as $names
        | ["ticks"] + $names, (.[] | [.ticks, .population[$names[]]])
        | @tsv' >"$table_path"

gnuplot <<END
set terminal svg background "white"
set key autotitle columnhead
set xlabel "ticks"
plot for [column=2:*] "$table_path" using 1:column with lines
END
