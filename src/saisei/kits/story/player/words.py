"""The player's own words, in the reader's language."""

from collections.abc import Mapping
from functools import lru_cache

from saisei import World
from saisei.inner import definition_of
from saisei.kits.story.book import Book
from saisei.kits.story.files.folder import folded
from saisei.kits.story.player.preferences import language_of
from saisei.kits.story.shelf import Source, book_of

LANGUAGES = {
    **{"en": "English", "ja": "日本語", "fr": "Français", "de": "Deutsch", "es": "Español"},
    **{"ru": "Русский", "zh": "中文", "ko": "한국어", "pt": "Português", "it": "Italiano"},
    **{"ar": "العربية", "he": "עברית", "th": "ไทย", "hi": "हिन्दी", "pl": "Polski", "tr": "Türkçe"},
}
JAPANESE = {
    **{"Start": "はじめから", "Continue": "つづきから", "Endings": "エンディング", "Quit": "終了"},
    **{"Save": "セーブ", "Load": "ロード", "Settings": "設定", "Back": "戻る", "Log": "履歴"},
    **{"Auto": "オート", "Skip": "スキップ", "Backlog": "履歴", "Title screen": "タイトルへ"},
    **{"Paused": "メニュー", "Resume": "再開", "The End": "終", "Dead end": "行き止まり"},
    **{"Text speed": "文字の速さ", "Auto speed": "オートの速さ", "Skip unread": "未読もスキップ"},
    **{"Language": "言語", "Music": "音楽", "Effects": "効果音", "Full screen": "フルスクリーン"},
    **{"Controls": "操作", "Empty": "空き", "Slot {}": "スロット {}", "Autosave": "オートセーブ"},
    **{"Quick save": "クイックセーブ", "Reset to defaults": "初期設定に戻す", "None": "なし"},
    **{
        "Move left": "左",
        "Move right": "右",
        "Move up": "上",
        "Move down": "下",
        "Fire": "アクション",
    },
    **{"Confirm": "決定", "Cancel": "キャンセル", "Pause": "メニュー", "Rollback": "巻き戻し"},
    **{"Keep skipping": "スキップの切り替え", "Hide": "文字を隠す", "Gallery": "ギャラリー"},
    **{"Text size": "文字の大きさ", "Box opacity": "ウィンドウの濃さ", "Voice": "ボイス"},
    **{
        "Quit?": "終了しますか？",
        "Delete": "削除",
        "Delete a save": "セーブを削除",
        "Rumble": "振動",
    },
    **{"Rewind": "時間を戻す", "Your place will be saved.": "続きは自動でセーブされます。"},
    "This cannot be undone.": "元には戻せません。",
    "That key is also used for {}.": "そのキーは「{}」にも使われています。",
    "Saved in slot {}.": "スロット {} にセーブしました。",
    "It could not be saved.": "セーブできませんでした。",
    "Pick it again to overwrite slot {}.": "もう一度選ぶと、スロット {} に上書きします。",
    "There is nothing here yet.": "まだ何もありません。",
    "Damaged, or from a newer version": "壊れているか、新しい版のデータです",
    "Pick an action, then press its new key.": "操作を選んでから、新しいキーを押してください。",
    "Press a key or button…": "キーかボタンを押してください…",
    "Esc leaves it as it is.": "Esc で取り消します。",
}


def words_of(world: World, source: Source) -> Mapping[str, str]:
    """Return what each English word of the player and its screens is for this reader."""
    book = book_of(definition_of(world), source)
    return words_in(book, language_of(world, book))


@lru_cache(maxsize=16)
def words_in(book: Book, language: str) -> dict[str, str]:
    """A setting such as `word Save` gives a word in any language."""
    own = book.editions[language].settings
    usual = JAPANESE if language[:2] == "ja" else {}
    return {
        english: own.get(f"word {folded(english)}") or usual.get(english, english)
        for english in JAPANESE
    }
