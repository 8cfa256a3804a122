#!/bin/sh
# Usage: heatmap.sh PLAYER DEPTH <trace.csv >heatmap.svg
# Plots the ticks that PLAYER spent in each cell of the level at DEPTH.
awk -F, -v player="${1:?expected PLAYER}" -v depth="${2:?expected DEPTH}" '
    $2 == depth && $6 == player {
        if (cell != "") ticks[cell] += $1 - tick
        cell = $9 ? $7 " " $8 : ""
        tick = $1
    }
    END { for (cell in ticks) print cell, ticks[cell] }' |
    gnuplot -e 'set terminal svg size 900,500 background "white";
        set size ratio -1; set yrange [*:*] reverse; set cblabel "ticks";
        set palette defined (0 "light-blue", 1 "orange", 2 "dark-red");
        plot "/dev/stdin" using 1:2:(0.5):(0.5):3 notitle
            with boxxyerror linecolor palette fillstyle solid noborder'
