"""WebAssembly must behave exactly as lone statements do, to the last bit.

PYBASIC_PROGRAMS=n tries more programs, and all the recorded numbers.
"""

import os
from collections import Counter

import pytest

from gwbasic import Session
from gwbasic.compiler.wasm.layout import DATA_TEXTS
from gwbasic.runtime.variables import TYPES
from tests.basic import CLOCK, printed
from tests.conformance.cases import HERE, FolderCase, difference
from tests.conformance.disks import PROGRAM, read_disk, write_disk
from tests.unit import test_optimisation
from tests.unit.hot_code import bits
from tests.unit.native_code import force_native
from tests.unit.random_programs import Author

pytest.importorskip("wasmtime")

PROGRAMS = int(os.environ.get("PYBASIC_PROGRAMS", 6))


def everything(basic):
    """All that a later statement could see."""
    variables, page = basic.variables, basic.machine.video.active
    return {
        "scalars": {name: bits(cell.cell_contents, TYPES[name[-1]]) for name, cell in variables.scalars.items()},
        "arrays": {name: [bits(x, array.type) for x in array.items] for name, array in variables.arrays.items()},
        "strings": [
            [(type(text), address) for text, address in zip(*descriptors, strict=True)]
            for _, _, descriptors in variables.string_variables()
        ],
        "free": variables.room,
        "stack": basic.interpreter.control_stack,
        "random": basic.evaluate("RND"),
        "screen": (bytes(page.chars), bytes(page.attrs), bytes(page.pixels)),
    }


def compare(program, after, **options):
    with Session(speed="max", clock=CLOCK, tier="statement", **options) as basic:
        wanted = printed(basic, program + "\nRUN"), everything(basic)
    with Session(speed="max", clock=CLOCK, **options) as basic:
        visits = force_native(basic, after)
        assert (printed(basic, program + "\nRUN"), everything(basic)) == wanted, program
    return visits


def test_generated_programs_give_the_same_in_webassembly():
    visits = Counter()
    for seed in range(PROGRAMS):
        visits += compare(Author(seed).program(), after=seed % 4 * 3)
    assert visits["LEFT"] and visits["RARE"]


@pytest.mark.parametrize("program", test_optimisation.EDGES.values(), ids=test_optimisation.EDGES)
def test_the_edges_of_hot_regions(program):
    assert compare(program, after=4)["entered"]


PLOTS = "FOR I=1 TO 60:X=RND*400-40:Y=RND*260-30:PSET(X,Y),I MOD 6:PRESET(Y,X):PSET(X+1,Y):T=T*.9+POINT(X,Y)"
LAST_POINT = 'PRINT T;POINT(0);POINT(1);POINT(2);POINT(3):DRAW"R5"'
POKES = "FOR I=0 TO 900 STEP 7:POKE A+I,(PEEK(A+I+7)+I) AND 255:T=T+PEEK(A+I):NEXT:PRINT T"


def with_python(program):
    """FNP$(n) is n characters that need an excursion."""
    return f'5 ENVIRON "P="+STRING$(99,"p"):DEF FNP$(N)=LEFT$(ENVIRON$("P"),N)\n{program}'


# Each runs in WebAssembly with few visits, or gives up for the reason in its name.
STAYS = {
    "pixels": f"10 SCREEN 1:{PLOTS}:NEXT:{LAST_POINT}",
    "a viewport": f"10 SCREEN 9:VIEW(20,30)-(200,150):{PLOTS}:NEXT:{LAST_POINT}",
    "a window": f"10 SCREEN 1:VIEW SCREEN(9,9)-(99,99):WINDOW(-3.3,7)-(300,211):{PLOTS}:NEXT:{LAST_POINT}",
    "pixels between lines": f"10 SCREEN 1:{PLOTS}:LINE-(I,9):PSET STEP(1,1):NEXT:{LAST_POINT}",
    "pixels between words": "10 SCREEN 9:FOR I=1 TO 60:FOR J=0 TO I MOD 13:PSET(J*3,I*J MOD 300),I+J:NEXT:LOCATE 1,1\n"
    "20 IF I MOD 3=0 THEN T=T*.9+POINT(3,I) ELSE PRINT I;:IF I=31 THEN VIEW(2,2)-(99,199):COLOR 3\n"
    f"30 NEXT:{LAST_POINT}",
    "free memory": f"10 A=40000:{POKES}",
    "another segment": f"10 DEF SEG=&H5000:A=-1000:{POKES}",
    "the text screen": f"10 DEF SEG=&HB800:{POKES}".replace(":NEXT", ':PRINT "*";:NEXT'),
    "DATA": "10 FOR R=1 TO 30:RESTORE:READ A,B%:READ C#,D$:IF R MOD 2 THEN READ E% ELSE READ E\n"
    "20 T=T+A+B%+C#+E+E%:NEXT:READ F:PRINT T;F\n30 DATA 1.5,2,.1,X\n40 DATA 2.5,7",
    "RESTORE": "10 FOR R=1 TO 40:IF R MOD 3 THEN RESTORE 40 ELSE IF R MOD 2 THEN RESTORE ELSE RESTORE 35\n"
    "20 READ A:T=T*.9+A:NEXT:RESTORE 40:READ B\n30 DATA 1,2\n35 REM\n37 DATA 3\n40 DATA 4,5,6",
    "RESTORE alone": "10 FOR R=1 TO 40:T=T+R:RESTORE 40:NEXT\n20 READ A$\n30 DATA X\n40 DATA Y",
    "READ into its own subscript": "10 FOR R=1 TO 30:RESTORE:I=0:READ A(I),I,X:NEXT\n20 DATA 1,2,3",
    "RND of every kind": "10 FOR I=-20 TO 20:T=T+RND(I)+RND(0)+RND:IF I=9 THEN RANDOMIZE 5\n20 NEXT:PRINT T",
    "strings": '10 DIM W$(9):B$="ABC":FOR I=0 TO 60:A$=RIGHT$(A$+CHR$(65+I)+B$,I MOD 9)+SPACE$(I MOD 2):'
    "W$(I MOD 10)=A$\n"
    '20 T=T+INSTR(A$,"BC")+INSTR(I MOD 5+1,A$,LEFT$(B$,I MOD 3))+ASC(A$+"Z")+(A$<W$(3))+(A$=W$(I MOD 10))\n'
    "30 SWAP W$(1),W$(I MOD 7):C$=B$:D$=STRING$(I MOD 4,B$)+STRING$(2,I)+MID$(A$,I MOD 11+1)+HEX$(I):NEXT:PRINT T;D$",
    "temporaries": '10 DEF FNA$(A$,B$)=MID$(A$,2)+B$:FOR I=0 TO 30:C$=FNA$(STR$(I),"x")+FNA$(C$,"")\n'
    '20 T=T+(C$+"y"<LEFT$(C$+"z",I MOD 3))+INSTR(1,C$+"k",FNA$("ab",""))+LEN(FNA$(C$,C$)):NEXT',
    "overwriting": '10 DIM W$(3):FOR I=0 TO 40:A$="abcdef":MID$(A$,I MOD 6+1,I MOD 3)=STR$(I):W$(I AND 3)=A$+"!"\n'
    "20 MID$(W$(I AND 3),3)=STRING$(I MOD 9,I+65):B$=B$+W$(1):B$=RIGHT$(B$,50):NEXT",
    "padding": '10 DIM W$(3):B$=SPACE$(5):FOR I=0 TO 40:A$="abcd":C$=STRING$(I MOD 7,I+65):LSET A$=C$:RSET B$=C$+"x"\n'
    '20 W$(I AND 3)=B$+"!":RSET W$(I AND 3)=C$:LSET B$=MKI$(I*999-20000):T=T+CVI(B$)+CVI(A$+MKI$(I)):D$=D$+A$+W$(1)\n'
    "30 D$=RIGHT$(D$,99):NEXT",
    "collecting in a test": with_python(
        '1 CLEAR,6000\n10 FOR I=1 TO 200:A$=SPACE$(I):T=T+(FNP$(2)+A$<A$+"x"):U=A$+"y">A$+"x":NEXT'
    ),
    "texts of DATA": "10 DIM W$(3):FOR I=1 TO 60:RESTORE:READ A$,W$(I AND 3),C:IF I MOD 2 THEN READ D$ ELSE READ D\n"
    '20 MID$(A$,2)="!":B$=RIGHT$(B$+A$+W$(1)+D$,40):READ E$:NEXT:PRINT B$;D;E$\n30 DATA one, "t,wo" ,3,4.5,',
    "numbers and their bytes": "10 FOR I=-20 TO 20:A$=MKS$(I/7)+MKD$(I/7#)+MKS$(-(I=99))+MKS$(0*I)+MKD$(-Z#)+MKS$(I%)\n"
    "20 B$=RIGHT$(B$+HEX$(I*1500)+OCT$(I+65000),60):S=CVS(MID$(A$,I+21 AND 7 OR 1)):D#=CVD(MID$(A$,I AND 15 OR 2))\n"
    "30 C$=RIGHT$(C$+MKS$(S)+MKD$(D#)+A$,200):NEXT",
    "hexadecimal": '5 DEF SEG=&H5000\n10 FOR I=0 TO 40:A$=LEFT$("&H"+HEX$(I*1599),I MOD 9):IF A$="&" THEN A$="&hfF"\n'
    "20 N%=VAL(A$):S=VAL(A$):POKE 40000+I,VAL(A$) AND 255:T#=T#*3+N%+S+PEEK(40000+I)+(VAL(A$)<0):NEXT",
    "fractions and their text": "10 FOR I=-20 TO 20:A$=STR$(3^I)+STR$(I/7#)+STR$(I*1234567!):B$=RIGHT$(B$+A$,200)\n"
    '20 T#=T#+VAL(STR$(I/9))*VAL("1.5e-2 kg")+VAL("kg"):C$=STR$(VAL(LEFT$(A$,14))):NEXT:PRINT B$;T#',
    "numbers and their text": "10 FOR I=0 TO 50:A$=STR$(I*I*997-5000)+STR$(CDBL(I))+STR$(I%):"
    "T#=T#+VAL(STR$(I*31))/7*I+(VAL(SPACE$(2))+1)/3\n"
    "20 B$=B$+RIGHT$(A$,4):NEXT:PRINT A$;B$;T#",
    "tests that need Python": with_python(
        '10 FOR I=1 TO LEN(FNP$(2))*20:IF FNP$(I)>"ppp" THEN T=T+1\n'
        '20 J=0:WHILE FNP$(J)<"ppp":J=J+1:WEND:ON LEN(FNP$(I MOD 3)) GOSUB 30,40:NEXT:PRINT T:END\n30 T=T+.5\n40 RETURN'
    ),
    "loops that are left": "10 FOR R=1 TO 30:FOR I=1 TO 5:WHILE 1:GOSUB 40:IF I=1 THEN 30\n20 WEND:NEXT I\n"
    "30 NEXT R:END\n40 FOR J%=3 TO 1 STEP -1:IF J%=2 THEN RETURN ELSE NEXT",
}
GIVES_UP = {
    "RARE: pixels and their memory": f"10 SCREEN 1:DEF SEG=&HB800:{PLOTS}:"
    f"POKE I,I:PSET(I*4+5,0):T=T+PEEK(I+1)+POINT(I*4,0)"
    f":NEXT:{LAST_POINT}",
    "FULL: string space": '10 CLEAR,6000:DIM W$(9):FOR I=1 TO 200:W$(I MOD 10)=STRING$(I,"x")+"y":B$=W$(3):NEXT',
    "FULL: in an excursion": with_python(
        '1 CLEAR,6000\n10 FOR I=1 TO 200:A$=STRING$(I,"x")+FNP$(2):B$=A$+A$(1):NEXT:PRINT A$'
    ),
    "FULL: between the texts of DATA": "10 CLEAR,6000:FOR I=1 TO 200:RESTORE:READ A$:B$=SPACE$(I)+A$:READ C$:NEXT\n"
    "20 DATA one,two",
    "RARE: a text that is no double": '10 FOR I=1 TO 9:A$=MID$("12&H1F 3!",I):T#=T#+VAL(A$)/7:NEXT',
    "RARE: an integer's text as an operand": '10 FOR I=1 TO 9:T#=T#+VAL("&H1F")/7:U#=U#+(VAL("")+1)/3:NEXT',
    "RARE: odd hexadecimal": '10 FOR I=3 TO 9:T=VAL(LEFT$("&H1G",I))+T:S=VAL(LEFT$("&H1234567",I)):NEXT',
    "RARE: overwriting a record": '10 OPEN "R",1,"F",9:FIELD 1,9 AS A$:FIELD 1,4 AS B$:'
    "FOR I=1 TO 9:MID$(A$,I)=CHR$(64+I):C$=C$+B$:NEXT",
    "RARE: padding a record": '10 OPEN "R",1,"F",9:FIELD 1,9 AS A$:FIELD 1,4 AS B$:'
    "FOR I=1 TO 9:RSET A$=STRING$(I,64+I):C$=C$+B$:NEXT",
    "RARE: padding nothing": '10 FOR I=1 TO 9:A$="":LSET A$="x":RSET B$=A$:NEXT',
    "RARE: too few bytes": "10 FOR I=9 TO 0 STEP -1:T=T+CVI(STRING$(I,I)):NEXT",
    "RARE: the first looks for a key": "10 FOR I=1 TO 99:K$=INKEY$:A$=K$+CHR$(I)+INKEY$:T=T+LEN(A$):NEXT",
    "FULL: texts": "10 A$=SPACE$(120):FOR I=1 TO 5000:T=T+LEN(A$+A$):NEXT",
    "FULL: out of string space": '10 CLEAR,6000:DIM W$(99):FOR I=1 TO 99:W$(I)=STRING$(I,"x"):NEXT'.replace("RARE", ""),
    "RARE: too long a string": '10 FOR I=1 TO 300:A$=A$+"x":NEXT',
    "RARE: a double beyond the integers": "10 FOR I=1 TO 9:D#=D#+5000:N%=D#:NEXT",
    "RARE: too deep": "10 T=T+1:GOSUB 10",
    "RARE: deep returns": "10 FOR R=1 TO 4:GOSUB 20:NEXT:END\n20 D=D+1:IF D=90 THEN POKE 0,PEEK(0):RETURN\n"
    "30 GOSUB 20:T=T+D:D=D-1:RETURN",
    "RARE: out of DATA": "10 FOR I=1 TO 9:READ A,B:T=T+A*RND:NEXT\n20 DATA 1,2,3,4,5,6,7,8,9,10,11,12,13",
    "RARE: RESTORE to no line": "10 ON ERROR GOTO 30:FOR I=1 TO 9:RESTORE 99:READ A:T=T+A:NEXT:END\n"
    "20 DATA 1,2,3,4,5,6,7,8,9\n30 E=E+ERR:RESUME NEXT",
    "RARE: bad DATA": "10 FOR I=1 TO 9:READ A%:NEXT\n20 DATA 1,2,3,4,5,6,99999",
    "RARE: RND before an overflow": "10 FOR I=1 TO 20:T=RND/(I MOD 9)+RND:U=U+T/99:NEXT",
    "RARE: a variable's own memory": "10 N%=0:A=VARPTR(N%):FOR I=1 TO 20:POKE A,I:T=T+N%+PEEK(A):NEXT",
    "RARE: a pixel in a text mode": "10 SCREEN 1:FOR I=1 TO 20:PSET(I,I):IF I=9 THEN SCREEN 0\n20 NEXT",
    "RARE: an array that has gone": with_python(
        "10 DIM A$(20):FOR I=1 TO 20:A$(I)=FNP$(I):IF I=7 THEN ERASE A$\n20 NEXT"
    ),
    "RARE: printing in a record": '10 OPEN "R",1,"F",9:FIELD 1,9 AS A$:FOR I=1 TO 9:B$=A$:PRINT#1,"x";:C$=A$:NEXT',
}


@pytest.mark.parametrize("program", STAYS.values(), ids=STAYS)
def test_what_stays_in_webassembly(program):
    visits = compare(program, after=3)
    assert 0 < visits["entered"] < 15 and not visits["RARE"], visits


@pytest.mark.parametrize("name", GIVES_UP)
def test_what_is_left_to_the_lone_statement(name, tmp_path):
    assert compare(GIVES_UP[name], after=3, folder=tmp_path)[name.partition(":")[0]]


def test_texts_of_data_that_find_no_room_are_left_to_the_lone_statement(monkeypatch):
    monkeypatch.setattr("gwbasic.engine.native.codecs.DATA_TEXTS", DATA_TEXTS[:12])
    assert compare(STAYS["texts of DATA"], after=3)["RARE"]


def test_a_game_that_looks_for_a_key_keeps_its_pace():
    program = '10 T=TIMER:FOR I=1 TO 900:IF INKEY$="a" THEN X=X-1\n20 PSET(X,I/9):NEXT:T=TIMER-T\n5 SCREEN 1\nRUN'
    with Session(clock=CLOCK, tier="statement") as basic:
        basic.execute(program)
        seconds = basic["T"]
    with Session(clock=CLOCK) as basic:
        visits = force_native(basic, after=3)
        basic.execute(program)
        assert visits["entered"] > 800
        assert 4 < seconds <= basic["T"] < 2 * seconds  # a region only estimates work


NUMBER_CASES = "single_* double_* function_* print_* conversions for_steps read_decimals literals random_numbers"
if "PYBASIC_PROGRAMS" not in os.environ:  # all of them take a minute
    NUMBER_CASES = "single_power double_multiply function_tan conversions for_steps read_decimals"
RECORDED = [path for pattern in NUMBER_CASES.split() for path in sorted(HERE.glob(f"recorded/{pattern}"))]


@pytest.mark.parametrize("tier", ["python", "native"])
@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.name)
def test_the_recorded_numbers_in_each_tier(path, tier, tmp_path, monkeypatch):
    monkeypatch.setattr("gwbasic.compiler.compile._FEWEST_STRAIGHT", 1)
    monkeypatch.setattr("gwbasic.engine.native.survey._MOST_COLD", 0)
    case = FolderCase(path)
    write_disk(tmp_path, case.files())
    with Session("ega", tmp_path, speed="max", tier=tier) as basic:
        steps = basic.interpreter.steps
        steps.hot_after = 1
        visits = force_native(basic) if tier == "native" else None
        basic.load(case.files()[PROGRAM])
        basic.run()
        assert visits["LEFT"] if visits is not None else any(step.hot for step in steps.table.values())
    assert not difference(case.expected(), read_disk(tmp_path))
