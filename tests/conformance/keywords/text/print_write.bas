10 OPEN "OUT.TXT" FOR OUTPUT AS 1: ON ERROR GOTO 9900: KEY OFF: WIDTH 40: CLS
20 PRINT #1, 1; -2; "a"; "b", 1.5#, "c" "d" 3
30 PRINT #1, "a"; TAB(5); "b"; TAB(3); "c"; SPC(2); "d",
40 PRINT #1, TAB(300); "e"
50 PRINT #1, USING "a#b#c"; 1, 2, 3;: PRINT #1, USING "<!|\ \|&>"; "xy"; "wxyz"; "pq"
60 PRINT #1, USING "abc"; 1
70 PRINT #1, USING "a#b#c"; 1; "x"
80 PRINT #1, USING "a#b#c"; 1; 1 / 0
90 PRINT #1, USING ""; 1
100 WRITE #1, 1, -2.5, 1E+20, "a,b", 1D-03; "c"
110 WRITE #1,
120 WRITE #1, 1, 1 / 0
130 WIDTH #1, 30: PRINT #1, 1, 2, 3, "abcdefghijklmnopqrstuvwxyz"; 12345; TAB(35); "f": WIDTH #1, 255
140 WRITE 1, "a": WRITE: PRINT USING "##.#"; 1.25: GOSUB 9000
7990 CLOSE: SYSTEM
9000 REM Write down the cursor and every row that is not empty, then start afresh
9010 PRINT #1, "cursor"; CSRLIN; POS(0): VIEW PRINT: DEF SEG = &HB800
9020 FOR ROW = 0 TO 24: ROW$ = "": LAST = 0
9030 FOR COL = 1 TO 40: C = PEEK(ROW * 80 + COL * 2 - 2): IF C <> 32 THEN LAST = COL
9040 IF C < 32 OR C > 126 THEN C = 63
9050 ROW$ = ROW$ + CHR$(C): NEXT: IF LAST THEN PRINT #1, ROW + 1; LEFT$(ROW$, LAST)
9060 NEXT: CLS: RETURN
9900 PRINT #1, "error"; ERR; "in"; ERL: RESUME NEXT
