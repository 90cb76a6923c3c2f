import io

import pytest

from gwbasic import Session
from gwbasic.check import report
from gwbasic.cli.command import main
from gwbasic.codepage import CP437, NUMBERS, CodePage
from gwbasic.machine.video.font import rom_font
from gwbasic.program.formats import read_program, write_program
from gwbasic.program.store import Program
from gwbasic.ui.terminal.decoding import decode
from gwbasic.ui.terminal.picture import Picture

TEXTS = {
    737: "Μάντεψε τον αριθμό που σκέφτομαι",
    852: "Wpisz liczbę, którą chcesz sprawdzić, albo zakończ",
    857: "Bir sayı girin, çıkış için boşluk tuşuna basın",
    860: "Não há informação sobre as opções, então você sai",
    865: "Vælg et spørgsmål, før du prøver næste øvelse",
    866: "Угадай число, которое я задумал",
}


@pytest.fixture
def russian(tmp_path):
    with Session(folder=tmp_path, codepage=866, output=io.StringIO()) as basic:
        yield basic


def listing(number, encoding=None):
    return f'10 PRINT "{TEXTS[number]}"\r\n'.encode(encoding or f"cp{number}")


@pytest.mark.parametrize("number", NUMBERS)
def test_no_byte_is_lost_and_each_letter_has_a_glyph_of_its_own(number):
    page, every = CodePage(number), bytes(range(256))
    assert page.encode(page.decode(every)) == every
    for height in (8, 14, 16):
        font, usual = rom_font(height, page), rom_font(height)
        assert font.bitmap(every[:128]) == usual.bitmap(every[:128])
        not_letters = {usual.bitmap(bytes([code])) for code in (32, *range(0xB0, 0xE0))}
        letters = [bytes([code]) for code in range(128, 256) if page.glyphs[code].isalpha()]
        assert not [page.decode(letter) for letter in letters if font.bitmap(letter) in not_letters]


def test_sessions_have_pages_of_their_own(russian, tmp_path):
    with Session(folder=tmp_path) as other:
        assert (russian.evaluate("CHR$(128)"), other.evaluate("CHR$(128)")) == ("А", "Ç")
    with pytest.raises(ValueError, match="866"):
        Session(codepage=1251)


@pytest.mark.parametrize("mode", [0, 1, 9, 12])
def test_what_is_typed_is_shown_and_read_back(russian, mode):
    russian.press("АННА\\r")
    russian.machine.keyboard.paste("Жук\n")
    russian.execute(f"SCREEN {mode}:CLS:INPUT A$:INPUT B$")
    assert (russian["A$"], russian["B$"]) == ("АННА", "Жук")
    assert russian.screen.text.split() == russian.output.getvalue().split() == ["?", "АННА", "?", "Жук"]
    view = Picture(russian.machine.video).changed_view(80, 30)
    assert "Ж" in [spot.character for row in view.rows for spot in row]


@pytest.mark.parametrize("mode", [0, 2, 9])
def test_the_pixels_are_the_pages(russian, tmp_path, mode):
    with Session(folder=tmp_path) as other:
        for code, is_same in ((134, False), (201, True)):
            for basic in (russian, other):
                basic.execute(f"SCREEN {mode}:CLS:PRINT CHR$({code})")
            assert (russian.machine.video.frame(0).pixels == other.machine.video.frame(0).pixels) == is_same


def test_a_terminals_keys():
    assert [key.text for key in decode("Ж", True, CodePage(866))[0]] == [b"\x86"]


def test_files(russian, tmp_path):
    (tmp_path / "ДА.TXT").write_bytes("да\n".encode())
    russian.execute('OPEN "I",1,"да.txt":INPUT#1,A$:CLOSE:OPEN "A",1,"ДА.TXT":PRINT#1,"нет":OPEN "O",2,"Я":PRINT#2,A$')
    russian.execute('CLOSE:FILES "Я"')
    assert (tmp_path / "ДА.TXT").read_bytes() == "да\nнет\n".encode()
    assert (tmp_path / "Я").read_bytes() == "да\r\n\x1a".encode("cp866")
    assert "Я" in russian.screen.text


@pytest.mark.parametrize("encoding", ["cp866", "utf-8"])
@pytest.mark.parametrize("word", ["раз", "да"])  # the first is good UTF-8 in page 866, and the second boxes in UTF-8
def test_a_short_listing_is_read_and_saved_in_its_encoding(russian, tmp_path, word, encoding):
    data = f'10 A$="{word}"\r\n'.encode(encoding)
    (tmp_path / "A.BAS").write_bytes(data)
    russian.execute('LOAD "A"\nRUN\nSAVE "A",A')
    assert (russian["A$"], (tmp_path / "A.BAS").read_bytes()) == (word, data)


@pytest.mark.parametrize("listing", ["FILES", 'SHELL "DIR"', 'SHELL "FOR %F IN (*.*) DO ECHO %F"'])
def test_a_listed_name_keeps_a_letter_whose_capital_the_page_lacks(listing, tmp_path):
    (tmp_path / "crème.txt").write_text("7")
    with Session(folder=tmp_path) as basic:
        basic.execute(f'{listing}: OPEN "I",1,"CRèME.TXT": INPUT#1,N')
        assert "CRèME" in basic.screen.text and basic["N"] == 7


def test_the_tools(tmp_path, capsys):
    source, out = tmp_path / "A.BAS", tmp_path / "B.BAS"
    source.write_bytes(listing(737, "utf-8"))
    assert main([str(source), "--codepage", "737", "--list", "--convert", "text", str(out)]) == 0
    assert (capsys.readouterr().out, out.read_bytes()) == (f'10 PRINT "{TEXTS[737]}"\n', listing(737) + b"\x1a")
    assert '"Ω"' in report("A", '10 PRINT"Ω")'.encode("cp737"), CodePage(737))[0]


@pytest.mark.parametrize("number", TEXTS)
def test_a_listing_in_another_page_gets_a_hint(number):
    program = Program()
    read_program(listing(number) + b"\x1a").put_into(program)
    for data in (listing(number) + b"\x1a", write_program(program, "protected"), listing(number, "utf-8")):
        (hint,) = read_program(data).notices
        assert CodePage(int(hint.rpartition("--codepage ")[2])).lacks(TEXTS[number]) == []
        assert hint in report("A", data)[0]
        assert read_program(data, codepage=CodePage(number)).notices == []
    assert read_program(listing(number) + b"\x1a").notices[0].endswith(str(number))


@pytest.mark.parametrize("text", ["Größe wählen für Übung", "ft/sec² in cm² or mm²", "╔═╤═╗ ░▒▓ ±½° αßΓπ Ωδ∞ ÇüéâÄ"])
def test_page_437s_own_text_gets_none(text):
    assert read_program(CP437.encode(f'10 PRINT "{text}"\r\n\x1a')).notices == []
