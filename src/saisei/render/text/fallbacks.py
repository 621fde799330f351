"""The installed fonts that stand in for a missing character, on the desktop and in a browser."""

# Japanese comes before Chinese, which draws kanji otherwise.
FALLBACKS = (
    *("DejaVu Sans", "Segoe UI", "Segoe UI Symbol", "BIZ UDPGothic", "Hiragino Sans"),
    *("Yu Gothic", "Meiryo", "Noto Sans CJK JP", "Noto Sans JP", "IPAexGothic", "MS Gothic"),
    *("Microsoft YaHei", "PingFang SC", "Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans"),
    *("Leelawadee UI", "Nirmala UI", "Thonburi", "Kohinoor Devanagari", "Geeza Pro", "Arial"),
    *("Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Thai", "Noto Sans Devanagari"),
)
