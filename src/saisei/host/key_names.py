"""The keys that a binding may name, apart from single characters. The names are pygame's."""

_NAMES = """
AC_Back CurrencySubUnit [*] [+] [-] [.] [/] [0] [1] [2] [3] [4] [5] [6] [7] [8] [9] alt_gr
backspace break caps_lock clear delete down end enter equals escape euro f1 f10 f11 f12 f13 f14
f15 f2 f3 f4 f5 f6 f7 f8 f9 help home insert left left_alt left_ctrl left_meta left_shift menu
numlock page_down page_up power print_screen return right right_alt right_ctrl right_meta
right_shift scroll_lock space sys_req tab up
"""
KEY_NAMES = frozenset(name.replace("_", " ") for name in _NAMES.split())
