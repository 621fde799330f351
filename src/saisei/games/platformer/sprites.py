"""The small pictures of the tileset, a letter to a pixel. `make_art` puts them in levels/."""

PALETTE = {
    "k": "#2a1f3d",
    "o": "#f0883e",
    "O": "#c85a32",
    "w": "#fff4e0",
    "b": "#4fc3f7",
    "B": "#2b7fc4",
    "p": "#a463d6",
    "P": "#6b3fa0",
    "g": "#8dffc4",
    "G": "#2fbf8a",
    "y": "#ffe066",
    "Y": "#e0a030",
    "t": "#c9975b",
    "T": "#7d5136",
    "s": "#b8bfd4",
    "S": "#6d7494",
    "r": "#ff6b7a",
    "l": "#7ed957",
    "L": "#3f9b4f",
}

FOX = """
    ......kk...kk...
    .....kOok.kOok..
    .....kooookoook.
    .....koooooooook
    .....kooowkoowkk
    .....koookkookkk
    .kk..kwwoooowwwk
    kwwk..kwwwwwwkk.
    kwwok.kbbbbbbk..
    kwoookbBbbbBbk..
    .koookBkowwok...
    ..kOOookowwok...
    ...kkkOoooook...
"""
FOX_LEGS = (
    ".....kOokkook... .....kOk..kok... .....kkk..kkk...",
    "....kOokkkoook.. ...kOkk...kkok.. ...kk.......kk..",
    "......kOooook... .......kOokk.... .......kkkk.....",
    "....koookkOOk... ....kokk..kOk... ....kk.....kk...",
    "....kOOkkkoook.. ....kkk...kkkk.. ................",
)
BEETLE = """
    ....kkkkkk......
    ..kkppwpppkk....
    .kppwppPppppk.k.
    .kpppppPpppPkkyk
    kppPpppPppPkwwk.
    kpppppPPpPPkwkk.
    kPPPPPPPPPPkkkk.
    .kkkkkkkkkkkk...
"""
BEETLE_LEGS = ("..kk..kk..kk....", ".kk..kk..kk.....")
THINGS = {
    "hourglass": """
        ...kkkkkkkkkk... ...kyyyyyyyYk... ....kwggggGk.... ....kwggggGk....
        ....kkwggGkk.... .....kkgGkk..... ......kgGk...... .....kkwSkk.....
        ....kkwSgSkk.... ....kwSggSSk.... ....kwggggGk.... ...kyyyyyyyYk...
        ...kkkkkkkkkk... ................""",
    "lever": """
        ..kkk........... .kgwgk.......... .kggGk.......... ..kkksk.........
        ....kksk........ .....kksk....... ....kkkskkkk.... ...kGggggggGk...
        ...kSSSSSSSSk...""",
    "plate": ".kkkkkkkkkkkkkk. .kbwbbbbbbbbbBk. kkBBBBBBBBBBBBkk kSssssssssssssSk",
    "sign": """
        .kkkkkkkkkkkkkk. .kttttttttttttk. .ktTTTtTTTTtTtk. .kttttttttttttk.
        .ktTTtTTTtTTttk. .kttttttttttttk. .kTTTTTTTTTTTTk. .kkkkkktTkkkkkk.
        ......ktTk...... ......ktTk...... ......ktTk...... ......ktTk......""",
    "spring": """
        .kkkkkkkkkkkkkk. .krwrrrrrrrrrrk. .kkkkkkkkkkkkkk. ...kssssssSk....
        ....kSSsssssk... ...kssssssSk.... ....kSSsssssk... ..kSSSSSSSSSSk..""",
    "spikes": """
        ..k....k....k... .kwk..kwk..kwk.. .kwk..kwk..kwk.. .kwSk.kwSk.kwSk.
        kwsSkkwsSkkwsSk. kwsSkkwsSkkwsSk. kssSSkssSSkssSSk kSSSSkSSSSkSSSSk""",
    "plank": """
        kkkkkkkkkkkkkkkk twttttttttttwttT tttttTttttttttTT TTTTTTTTTTTTTTTT
        kkkkkkkkkkkkkkkk ..kTk......kTk.. ...k........k..."""
    + " ................" * 9,
    "tuft": "....l......l.... .l..l..l...l..l. .Ll.Ll.l..lL.lL. ..LlLLlL..LLlL..",
    "flowers": """
        ...w............ ..wyw......r.... ...w......ryr... ...L.......r....
        ...Ll..l...L.... ..lL...Ll.lL....""",
    "mushroom": """
        ......rrrr...... .....rwrrwr..... ....rrrrrrrr.... .......ww.......
        ...l...ww..l....""",
    "stone": "......sss....... ....sssssS...... ...ssssSSSS..ss. ...sSSSSSSS.sSSS",
}
