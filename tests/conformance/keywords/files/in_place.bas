1 REM MID$, LSET and RSET on ordinary strings
2 OPEN "OUT.TXT" FOR OUTPUT AS 3:ON ERROR GOTO 9000
10 A$="12345678":MID$(A$,3)="ab":PRINT#3,A$:MID$(A$,7)="xyz":PRINT#3,A$:MID$(A$,1,2)="ABCD":PRINT#3,A$
20 A$="12345678"+"":MID$(A$,3)=A$:PRINT#3,A$
30 A$="12345678"+"":B$=A$:MID$(A$,3)=B$:PRINT#3,A$;" ";B$
40 A$="12345678"+"":MID$(A$,2)=LEFT$(A$,8):PRINT#3,A$
50 A$="abc":MID$(A$,4)="x"
60 MID$(A$,0)="x"
70 MID$(A$,4,0)="x":PRINT#3,A$
80 MID$(A$,1,256)="x"
90 MID$(A,1)="x"
100 MID$(A$,1)=1
110 LSET A=1
120 LSET E$="abc":PRINT#3,LEN(E$):RSET A$="":PRINT#3,"[";A$;"]":RSET A$="wxyz":PRINT#3,A$
130 FOR I=1 TO 2:L$="text":PRINT#3,L$:LSET L$="x":NEXT
8999 SYSTEM
9000 PRINT#3,"error";ERR;"in";ERL:RESUME NEXT
