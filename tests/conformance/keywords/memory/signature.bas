10 REM The number at the start of BASIC's segment
20 OPEN "OUT.TXT" FOR OUTPUT AS 1: DEF SEG
30 FOR I=0 TO 3: S$=S$+CHR$(PEEK(I)): NEXT: PRINT#1, CVS(S$)
40 SYSTEM
