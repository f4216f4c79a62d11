"""What a page's character codes stand for, and whether they stand for anything."""

import re
import unicodedata

from .extraction import Word

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_TIDY = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xAD, 0x200B, 0xFEFF, 0xFFFD, 0xFFFF]),
    **dict.fromkeys([*range(0x2000, 0x200B), 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x2010, 0x2011], "-"),
    **_LIGATURES,
    0xF0B7: "•",  # Word's bullet
}
# Bitmap fonts from dvips have no Unicode table, and keep the positions of TeX's OT1 or T1 encoding.
_OT1 = dict(zip(b'\x0b\x0c\r\x0e\x0f\\"{|', ["ff", "fi", "fl", "ffi", "ffl", "“", "”", "–", "—"], strict=True))
_T1 = dict(
    zip(b"\x1b\x1c\x1d\x1e\x1f\x10\x11\x15\x16", ["ff", "fi", "fl", "ffi", "ffl", "“", "”", "–", "—"], strict=True)
)
# The mathematical fonts of the Advent typesetting system, which many publishers used, name their signs wrongly.
_ADVENT = {"¼": "=", "þ": "+", "ð": "(", "Þ": ")"}
_NONSENSE = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]|[A-Za-z][#$%&@<>^~¡-¿]+[A-Za-z]")


def decoded(words: list[Word]) -> list[Word]:
    bitmap = "".join(word.text for word in words if not word.font)
    tex = _OT1 if re.search("\x0c[a-z]", bitmap) else _T1 if re.search("\x1c[a-z]", bitmap) else {}
    result, spaced = [], False
    for word in words:
        text = word.text
        if not text.isascii():  # pdfium counts in UTF-16, so a mathematical letter arrives in two halves
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        if not word.font:
            text = text.translate(tex)
        elif "Adv" in word.font:
            text = _ADVENT.get(text, text)
        if text.endswith("\xad"):  # a soft hyphen shows only at the end of a line
            text += "-"
        text = text.translate(_TIDY)
        spaced = spaced or word.spaced or text.startswith(" ")
        if text.strip():
            result.append(word._replace(text=" ".join(text.split()), size=max(word.size, 1), spaced=spaced))
            spaced = text.endswith(" ")
    return result


def is_garbled(words: list[Word]) -> bool:
    """Fonts with private encodings give control codes and symbols, or letters with hardly a vowel."""
    text = "".join(" " * word.spaced + word.text for word in words)
    if len(text) < 200:
        return False
    nonsense = sum(len(token) for token in text.split(" ") if _NONSENSE.search(token))
    letters = "".join(re.findall("[A-Za-z]{4,}", text)).lower()
    vowels = sum(map(letters.count, "aeiouy"))
    return nonsense > 0.5 * len(text) or (len(letters) > 0.5 * len(text) and vowels < 0.22 * len(letters))
