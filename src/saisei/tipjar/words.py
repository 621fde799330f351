"""Every sentence that a reader sees, in English and Japanese."""

LANGUAGES = ("en", "ja")
_WORDS = {
    "site": ("Tip jar", "投げ銭びん"),
    "other_language": ("日本語", "English"),
    "virtual": (
        "The money is pretend. The applause is real.",
        "お金はバーチャル、拍手は本物。",
    ),
    "help": ("What is this?", "これは何？"),
    "ranking": ("All the jars", "びんの一覧"),
    "total": ("Total so far", "これまでの合計"),
    "total_picture": ("A picture of the total", "合計額の画像"),
    "virtual_tip": ("Tip with virtual money", "バーチャル投げ銭"),
    "invite": ("Enjoyed it? Drop in a coin.", "気に入ったら、コインをどうぞ。"),
    "give": ("Give a virtual {amount}", "バーチャルの{amount}を贈る"),
    "give_to": ("Give a virtual tip to {name}", "「{name}」にバーチャル投げ銭"),
    "thanks": ("Thank you!", "ありがとう！"),
    "landed": ("Clink! Your {amount} is in the jar.", "チャリン！ {amount}がびんに入りました。"),
    "landed_several": (
        "Clink, clink! Your {count} tips of {amount} are in the jar. That makes {sum}.",
        "チャリン、チャリン！ {amount}が{count}回、合わせて{sum}がびんに入りました。",
    ),
    "back_to_ranking": ("Back to all the jars", "びんの一覧に戻る"),
    "back": ("Back to {name}", "「{name}」に戻る"),
    "again": ("Another one?", "もう一枚いかが？"),
    "one_tip": ("1 tip", "1回"),
    "tips": ("{count} tips", "{count}回"),
    "month": ("Last 30 days", "この30日"),
    "year": ("Last 52 weeks", "この52週"),
    "all": ("All time", "全期間"),
    "in_all": ("All time: {amount}", "全期間：{amount}"),
    "unit_month": ("Yen a day", "1日ごとの金額（円）"),
    "unit_year": ("Yen a week", "1週ごとの金額（円）"),
    "none_month": ("No tips in the last 30 days.", "この30日の投げ銭はありません。"),
    "none_year": ("No tips in the last 52 weeks.", "この52週の投げ銭はありません。"),
    "today": ("today", "今日"),
    "peak": ("tallest: {amount}", "最高 {amount}"),
    "empty": ("There are no jars here yet.", "びんはまだありません。"),
    "previous": ("Previous", "前へ"),
    "next": ("Next", "次へ"),
    "ask_cost": ("Does it cost anything?", "お金はかかりますか？"),
    "answer_cost": (
        "No. The yen are virtual. You pay nothing, and the author receives no money.",
        "かかりません。この「円」はバーチャルです。あなたが支払うことも、"
        "作者がお金を受け取ることもありません。",
    ),
    "ask_why": ("Then why tip?", "では、何のために？"),
    "answer_why": (
        "People who share their work for free rarely hear back. A tip says that someone enjoyed "
        "it: ¥1 for a smile, ¥10 for a good time, ¥100 for a standing ovation.",
        "作品を無料で公開しても、感想はなかなか届きません。投げ銭は「楽しかったよ」の合図です。"
        "にっこりしたら¥1、楽しめたら¥10、大拍手なら¥100をどうぞ。",
    ),
    "ask_again": ("May I tip again?", "何度でも贈れますか？"),
    "answer_again": (
        "Please do, up to {rate} times a minute. Reloading a page never counts as a tip.",
        "はい、1分間に{rate}回まで贈れます。ページを再読み込みしても加算はされません。",
    ),
    "ask_counted": ("Was my tip counted?", "投げ銭は加算されましたか？"),
    "answer_counted": (
        "Yes, if you were thanked for it. Opening this page does not count as a tip.",
        "お礼のページが出ていれば、加算されています。このページを開いても加算はされません。",
    ),
    "ask_privacy": ("What is kept about me?", "私の情報は残りますか？"),
    "answer_privacy": (
        "Nothing. There is no account and no cookie, and your address is not stored. "
        "The jar keeps only the amount and the time.",
        "残りません。アカウントもCookieも使わず、IPアドレスも保存しません。"
        "記録するのは金額と時刻だけです。",
    ),
    "generous": ("So generous!", "たくさんありがとう！"),
    "too_quick": (
        "The jar needed a moment, so that last tip was not counted.",
        "びんが追いつかず、最後の1回は加算されていません。",
    ),
    "seconds": ("You can tip again in {count} seconds.", "あと{count}秒で、また贈れます。"),
    "one_second": ("You can tip again in 1 second.", "あと1秒で、また贈れます。"),
    "ready": ("You can tip again now.", "もう贈れるようになりました。"),
    "counted": ("Your tip was counted.", "投げ銭は加算されています。"),
    "not_counted": ("No tip was counted.", "投げ銭は加算されていません。"),
    "sorry": ("That did not work", "うまくいきませんでした"),
    "400": ("That button is not one of ours.", "このボタンは無効です。"),
    "404": ("There is no jar at this address.", "このアドレスにびんはありません。"),
    "405": (
        "A tip comes only from pressing a button.",
        "投げ銭はボタンを押したときだけ贈られます。",
    ),
    "413": ("That is too big to fit in the jar.", "大きすぎて、びんに入りません。"),
    "503": (
        "The lid is stuck. Please try again later.",
        "ふたが開きません。しばらくしてからお試しください。",
    ),
}
WORDS = {
    language: {name: versions[place] for name, versions in _WORDS.items()}
    for place, language in enumerate(LANGUAGES)
}
