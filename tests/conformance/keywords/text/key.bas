10 OPEN "OUT.TXT" FOR OUTPUT AS 1: ON ERROR GOTO 9900: KEY OFF: WIDTH 40: CLS
20 KEY ON: GOSUB 9000
30 KEY 1, "a" + CHR$(9) + CHR$(13): KEY 2, "0123456789abcdefgh": KEY 3, "a" + CHR$(0) + "b": KEY 4, ""
40 KEY LIST: GOSUB 9000: KEY OFF
50 KEY 0, "ab"
60 KEY 11, "a"
70 KEY 15, "abc"
80 KEY 15, "ab": KEY 200, "ab"
90 KEYS$ = "^;^>^Hz": GOSUB 8000
100 FOR I = 1 TO 7: K$ = INKEY$: PRINT #1, LEN(K$); ASC(RIGHT$(" " + K$, 1)): NEXT
110 KEYS$ = "^Hq^=": GOSUB 8000: K$ = INPUT$(3): PRINT #1, ASC(K$); MID$(K$, 2)
120 K$ = INPUT$(0)
7990 CLOSE: SYSTEM
8000 REM Put KEYS$ in the BIOS buffer: ~ is Enter, and ^ makes the next a scan code
8010 DEF SEG = 0: AT = 1054: FOR I = 1 TO LEN(KEYS$): C = ASC(MID$(KEYS$, I)): SCAN = 57
8020 IF C = 126 THEN C = 13: SCAN = 28
8030 IF C = 94 THEN I = I + 1: C = 0: SCAN = ASC(MID$(KEYS$, I))
8040 POKE AT, C: POKE AT + 1, SCAN: AT = AT + 2: NEXT
8050 POKE 1050, 30: POKE 1052, AT - 1024: RETURN
9000 REM Write down the cursor and every row that is not empty, then start afresh
9010 PRINT #1, "cursor"; CSRLIN; POS(0): VIEW PRINT: DEF SEG = &HB800
9020 FOR ROW = 0 TO 24: ROW$ = "": LAST = 0
9030 FOR COL = 1 TO 40: C = PEEK(ROW * 80 + COL * 2 - 2): IF C <> 32 THEN LAST = COL
9040 IF C < 32 OR C > 126 THEN C = 63
9050 ROW$ = ROW$ + CHR$(C): NEXT: IF LAST THEN PRINT #1, ROW + 1; LEFT$(ROW$, LAST)
9060 NEXT: CLS: RETURN
9900 PRINT #1, "error"; ERR; "in"; ERL: RESUME NEXT
