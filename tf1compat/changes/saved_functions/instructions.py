"""The instructions of Python 2.7 and of 3.4 to 3.7 that a function of a model may have."""

from collections.abc import Iterator

from tf1compat.changes.saved_functions.reading import Code

_HAS_ARGUMENT = 90
_COMMON = """1 POP 2 ROT_2 3 ROT_3 4 DUP 9 NOP 10 pos 11 neg 12 not_ 15 invert 19 pow 20 mul 22 mod 23 add 24 sub
25 getitem 26 floordiv 27 truediv 28 ifloordiv 29 itruediv 55 iadd 56 isub 57 imul 59 imod 60 STORE_ITEM 62 lshift
63 rshift 64 and_ 65 xor 66 or_ 67 ipow 68 GET_ITER 75 ilshift 76 irshift 77 iand 78 ixor 79 ior 80 BREAK 83 RETURN
86 YIELD 87 POP_BLOCK 92 UNPACK 93 FOR_ITER 95 STORE_ATTR 100 CONST 102 TUPLE 103 LIST 104 SET 110 JUMP_FORWARD
111 FALSE_OR_POP 112 TRUE_OR_POP 113 JUMP 114 JUMP_IF_FALSE 115 JUMP_IF_TRUE 116 GLOBAL 120 SETUP_LOOP 124 LOAD
125 STORE 126 DELETE 130 RAISE 133 SLICE 135 CELL 136 LOAD_CELL 137 STORE_CELL 143 SETUP_WITH 81 END_WITH 88 END_FINALLY
105 MAP 106 ATTR 107 COMPARE 108 IMPORT 109 IMPORT_FROM 146 SET_ADD 147 MAP_ADD """
_BEFORE_WORDS = """54 STORE_MAP 131 OLD_CALL 140 OLD_CALL_STAR 141 OLD_CALL_NAMED 142 OLD_CALL_STAR_NAMED
132 OLD_FUNCTION 134 OLD_CLOSURE """
_PYTHON_2 = """5 ROT_4 21 div 58 idiv 30 SLICE_0 31 SLICE_1 32 SLICE_2 33 SLICE_3 94 APPEND 99 DUP_MANY 145 EXTENDED"""
_PYTHON_3 = """5 DUP_2 16 matmul 17 imatmul 82 NOP 144 EXTENDED 145 APPEND 149 JOIN_LIST 150 JOIN_MAP 151 JOIN_MAP
152 JOIN_TUPLE """
_WORDS = """131 CALL 132 FUNCTION 141 CALL_NAMED 142 CALL_SPREAD 156 KEYED_MAP 158 JOIN_TUPLE 160 ATTR 161 CALL
155 FORMAT 157 JOIN_TEXT"""

Instruction = tuple[str, int, int]  # Its name, its argument and where the next one is.


def decode(code: Code) -> dict[int, Instruction]:
    """By position."""
    text = _COMMON + (_BEFORE_WORDS + _PYTHON_2 if code.is_python2 else _PYTHON_3)
    words = (text + ("" if code.is_python2 else _WORDS if code.has_words else _BEFORE_WORDS)).split()
    names = dict(zip(map(int, words[::2]), words[1::2]))
    found, high = {}, 0
    for start, number, argument, end in _split(code):
        name, argument = names.get(number, f"number {number}"), argument | high
        high = argument << (8 if code.has_words else 16) if name == "EXTENDED" else 0
        found[start] = "NOP" if name == "EXTENDED" else name, argument, end
    return found


def _split(code: Code) -> Iterator[tuple[int, int, int, int]]:
    data, start = code.instructions, 0
    while start < len(data):
        end = start + (2 if code.has_words else 3 if data[start] >= _HAS_ARGUMENT else 1)
        yield start, data[start], int.from_bytes(data[start + 1 : end], "little"), end
        start = end
