from gwbasic import Session


def test_the_demonstration_uses_every_colour_and_voice_until_a_key(tmp_path):
    with Session(folder=tmp_path, clock="1986-10-01 12:00:00") as basic:
        basic.start("PCJR.BAS")
        basic.advance(seconds=12)
        machine = basic.machine
        now = machine.clock.now()
        sounding = [tone for tone in machine.sound.track.tones if tone.level and tone.start <= now < tone.end]
        assert (machine.model.name, len(set(machine.video.visible.pixels)), len(sounding)) == ("pcjr", 16, 4)
        basic.advance(seconds=45)
        assert basic.running
        basic.press(" ")
        basic.advance(seconds=1)
        assert not basic.running
