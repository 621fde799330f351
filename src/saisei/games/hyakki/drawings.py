"""The figures, with a letter for each pixel. `art.py` outlines and animates them."""

PALETTE = {
    **{"k": "#1a1226", "w": "#fdf6ec", "e": "#c9c3d6", "s": "#8b86a3", "S": "#57536e"},
    **{"r": "#f0433f", "R": "#a3233a", "o": "#ff9440", "y": "#ffe066", "f": "#ffd2a8"},
    **{"g": "#6fd06a", "G": "#2f8a56", "d": "#1c4d45", "b": "#7fd4ff", "B": "#3f7fe0"},
    **{"p": "#b07be8", "P": "#6b43a8", "n": "#b07a4a", "N": "#66412f", "i": "#ff9ec4"},
    **{"h": "#33294a", "I": "#c2608f", "D": "#286652"},
}

# Each word is a row.
DRAWINGS = {
    "miko": """
        ....hhhh.... ...hhhhhh... .rrhhhhhhh.. ..hhhffffh.. ..hhfkffk... ..hhfffff... ..hh.fff....
        ..hwwwrww... .wwwwwwrwww. .wwwwwwwwww. .ww.rrrr.wf. ...rrrrrr... ...rrRrrr... ..rrrRrrrr..
        ..rrr..rrr.. ...ww..ww...
    """,
    "ronin": """
        .....nn..... ...nnyynn... .nnyyyyyynn. nnnnnnnnnnnn ...hfkffk... ...hfffff... .....fff...w
        ..BBBwwBB..w .BBBBBwBBB.w .BBBBBBBBBfy .ff.NNNN...N ...SSSSSS... ...SShSSS... ..SSShSSSS..
        ..SSS..SSS.. ...ww..ww...
    """,
    "kitsune": """
        ...o....o... ...oo..oo... ...owoowo... ...oooooo... ...owkwwk... ...owwwwwwk. w....www....
        wo.ppwwpp... oo.pppwppp.. ooopppppppw. .ooopyyyy... ..oppppppp.. ...ppPppp... ..pppPpppp..
        ..ppp..ppp.. ...oo..oo...
    """,
    "wisp": """
        ...B.... ..Bb.... ..BbB.B. .BbbbB.. BbbwwbB. BbwwwwbB BbwkwkbB BbwwwwbB .BbbbbB. ..BBBB..
    """,
    "umbrella": """
        ....yy.... ....pp.... ...pppp... ...pwwp... ..pwwkwp.. ..ppwwpp.. .pPppppPp. .pPpkrrPp.
        pPppprrpPp PP.PP.rr.P ....f..... ....f..... ...nnnn...
    """,
    "lantern": """
        ...SSS... ..ooooo.. .oyyyyyo. oyywwkyoo oyywwkyyo ooyyyyyoo oykkkkkyo ooykrrkoo .oooorro.
        ..oooor.. ...SSS...
    """,
    "kappa": """
        ...wwww... ..GwbbwG.. .GGggggGG. ..gkggkg.. ..gggyyyy. ..Ngggy... .NNgyygg.. .NNgyyggg.
        .NNgyyg... ..Ngggg... ..gg..gg..
    """,
    "ghost": """
        ...hwwh... ..hhhwhh.. .hhwwwwh.. .hhwkwkh.. .hhwwwwh.. .hhewreh.. .heeweeeww ..eeewe..w
        ..eeeee... .seeee.... sse.......
    """,
    "skeleton": """
        ..wwwww.. .wwwwwww. .wrkwrkw. .wwwkwww. ..wkwkw.. ...eee... .ewwwwwe. e..eee..e ..wwwww..
        ...e.e... ..ww.ww..
    """,
    "tengu": """
        .....kk...... ....wrrr..... hh.wwrkrrrrr. hhh.wrrr..... ShhhwwRR..... .ShhBBBBw....
        ..ShBwBBr.... ...SBBBB..... ....BBB...... ...n..n......
    """,
    "oni": """
        ...y......y..... ...yhhhhhhy...S. ...hhhhhhhh..SsS ...rrrrrrrr..sSs ...rykrrykr..SsS
        ...rrrrrrrr..sSs ...rwkkkkwr...S. .rrRrrrrrrRrr.S. rrrrRRRRRRrrrrS. rrRrrrrrrrrRrrr.
        rrRrrrrrrrrR.... rr.rrrRRrrr..... ...yykyykyy..... ...ykyykyyk..... ...rrr..rrr.....
        ..RRRR..RRRR....
    """,
    "gashadokuro": """
        .......wwwwwwww....... .....wwwwwwwewwww..... ....wwwwwwwewwwwww.... ....wwwwwwwwewwwwe....
        ....wkkkkwwwwkkkke.... ....wkrykwwwwkryke.... ....wkrrkwwwwkrrke.... ....wwkkwwkkwwkkwe....
        .....ewwwwkkwwwwe..... ......wwwwwwwwww...... ......wkwkwwkwkw...... ......ekkkkkkkke......
        .......wkwkkwkw....... .ww.....eeeeee.....ww. wwwewwww..ee..wwwwewww ww.....wwweewww.....ww
        ew...ww...ee...ww...we ew.....wwweewww.....we www..ww...ee...ww..www wwww...wwweewww...wwww
        w.w.w.....ee.....w.w.w w.w.w.....ss.....w.w.w
    """,
    "pine": """
        .......DD....... .....DDGGDD..... ....DGGGGGDd.... ....ddDDDddd.... .DDD...NN.......
        DGGGDD.NN..DDD.. dDDDDddNN.DGGGDd .dddNNNNNNdDDDdd ......NNNN.ddd.. ...DDD.NN.......
        ..DGGGDDNN...... ..ddDDddNN...... .......NNN...... .......NN....... ......NNN.......
        ......NNN....... .....NNNNN......
    """,
    "cherry": """
        .....iiiii...... ...iiiwiiiii.... ..iiiiiiiIiiii.. .iiwiiIiiiiwiii. iiiiiiiIIiiiiiIi
        iIiiiIiiiiIiiiII .IIiiIINIiiIIII. ..IIIINNIIINII.. ....I.NNN.NN.... .......NNNN.....
        .......NNN...... .......NN....... ......NNN....... .....NNNNN......
    """,
    "grave": """
        ....sss.... ...seesS... ...seksS... ...sessS... ...seksS... ...seksS... ...sessS...
        ..ssssssS.. ..sSSSSSS.. .ssssssssS. .SSDSSSSDS.
    """,
    "stone lantern": """
        .....s..... ....sss.... ..sssssss.. sssssssssSS ...SyyyS... ...SywyS... ...SoyoS...
        ..ssssssS.. ....ssS.... ....ssS.... ....ssS.... ...ssssS... ..sssssSS..
    """,
    "torii": """
        hh....................hh .hhhhhhhhhhhhhhhhhhhhhh. ..rrrrrrrrrrrrrrrrrrrr..
        ....rR.....yy.....rR.... ..rrrrrrrrrrrrrrrrrrrr.. ....rR............rR....
        ....rR............rR.... ....rR............rR.... ....rR............rR....
        ....rR............rR.... ....rR............rR.... ....rR............rR....
        ....rR............rR.... ....rR............rR.... ....hh............hh....
    """,
    "Ofuda": ".wwwww. .wrrrw. .wwrww. .wrrrw. .wwrww. .wrwrw. .wwrww. .wrrrw. .wwwww.",
    "Katana": """
        ........w .......we ......we. .....we.. ....we... .y.we.... ..yy..... .RRyy.... RR.......
    """,
    "Foxfire": "...o.... ..oo..o. ..oyo... .oyyyo.. ooywyoo. oywwwyo. oywwwyo. .oyyyo.. ..ooo...",
    "Temple bell": """
        ....n.... ..nnnnn.. .nynnnnN. .nynynyN. .nynnnnN. .nNNNNNN. .nynnnnN. nnnnnnnNN ....N....
    """,
    "Thunder": "....yyyy ...yywy. ..yywy.. .yywyyyy .yyyywy. ...ywy.. ..yyy... ..yy.... .y......",
    "Sacred bow": """
        ..rr..... ..e.r.... ..e..r... w.e..r.e. wwnnnnnww w.e..r.e. ..e..r... ..e.r.... ..rr.....
    """,
    "Sake": "...nn... ...ww... ..wwww.. ...rr... .wwwwww. wwwBBwwe wwwBBwwe .wwwwee.",
    "Incense": "..e...e. ...e.e.. ..e...e. ...r.r.. ...n.n.. GGGGGGGG .GggggG. .G....G.",
    "Mirror": "..yyyy.. .ybwbby. ybwbbbby ywbbbbby ybbbbwby .ybbwby. ..yyyy.. .nnnnnn.",
    "Sandals": ".yy..yy. yrry.rry ryyr.yyr yyyy.yyy yyyy.yyy nyyn.yyn .nn..nn.",
    "Amulet": "...ww... ..w..w.. ..rwwr.. .rrrrrr. .rryyrr. .rryyrr. .rryyrr. .RRRRRR.",
    "Lucky cat": ".w...w.w .wwwww.w .wkwkw.w .wwiwwww .rrrrrw. wwwywww. wwwwwoo. .ww.ww..",
    "Rice ball": "....ww.... ...wwww... ..wwwwww.. .wwwwwwwe. wwwhhhhwwe wwwhhhhwee .wwhhhhee.",
    "Chest": """
        .RRRRRRRRRR. RrrrrrrrrrrR RyrrrrrrrryR yyyyyyyyyyyy RRRRRykyRRRR RrrrryyyrrrR RyrrrrrrrryR
        RRRRRRRRRRRR
    """,
}
