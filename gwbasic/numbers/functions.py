"""The elementary functions and ^, on singles. Each follows the original's steps, and so has its rounding errors."""

from math import frexp, ldexp, sqrt

from gwbasic.errors import Code, SoftError, illegal
from gwbasic.numbers import double, single
from gwbasic.numbers.single import add, divide, multiply


def _singles(text: str) -> list[float]:
    return [single.from_bytes(bytes.fromhex(word)[::-1]) for word in text.split()]


SINE = _singles("861ED7FB 87992665 87233458 86A55DE1 83490FDB")
ARCTANGENT = _singles("7E833562 7E4C2450 7FAAA979 81000000")
POWER_OF_TWO = _singles("7459887C 772697E0 7A1E1DC4 7C63505E 7E75FE1A 80317218 81000000")
LOG_TOP = _singles("8319F79A 83436324 848DCD75 82837FA9")
LOG_BOTTOM = _singles("81000000 834DB0E2 8311720A 7F3504F4")
TWO_PI, HALF_PI, SIXTH_PI, ROOT_3, TAN_15 = _singles("83490FDB 81490FDB 80060A92 815DB3D7 7F0930A2")
LN_2, LOG2_E = _singles("80317218 8138AA3B")
TURNS_PER_RADIAN = double.from_bytes(bytes.fromhex("7E22F9836E4E440B")[::-1])
QUARTER = double.ONE >> 2


def _polynomial(coefficients: list[float], x: float) -> float:
    y = coefficients[0]
    for coefficient in coefficients[1:]:
        y = add(multiply(y, x), coefficient)
    return y


def _odd(coefficients: list[float], x: float) -> float:
    return multiply(_polynomial(coefficients, multiply(x, x)), x)


def _turns(x: float) -> int:
    return double.multiply(double.from_single(abs(x)), TURNS_PER_RADIAN) % double.ONE


def _wave(turns: int) -> float:
    quadrant, rest = divmod(turns, QUARTER)
    u = double.to_single(QUARTER - rest if quadrant & 1 else rest)
    y = multiply(u, TWO_PI) if u < 2.0**-13 else _odd(SINE, u)
    return -y if quadrant & 2 else y


def sqr(x: float) -> float:
    if x < 0.0:
        raise illegal(f"SQR needs a number that is not negative, not {x:.7g}")
    root = sqrt(x)
    t = root * 536870913.0
    return t - (t - root) if x else x


def sin(x: float) -> float:
    if abs(x) < 2.0**-10:
        return x
    return _wave(_turns(x)) if x > 0.0 else -_wave(_turns(x))


def cos(x: float) -> float:
    return _wave(double.add(_turns(x), QUARTER) % double.ONE)


def tan(x: float) -> float:
    return divide(sin(x), cos(x))


def _arctangent(x: float) -> float:
    if x < TAN_15:
        return _odd(ARCTANGENT, x)
    return add(SIXTH_PI, _odd(ARCTANGENT, divide(add(multiply(x, ROOT_3), -1.0), add(x, ROOT_3))))


def atn(x: float) -> float:
    if x < 0.0:
        return -atn(-x)
    return _arctangent(x) if x < 1.0 else add(HALF_PI, -_arctangent(divide(1.0, x)))


def exp(x: float) -> float:
    if abs(x) > 128.0:
        if x > 0.0:
            raise single.overflow(1.0)
        return _vanishing_exp(x)
    y = multiply(x, LOG2_E)
    if y >= 127.0:
        raise single.overflow(1.0)
    if y <= -128.0:
        return 0.0
    if abs(y) < 2.0**-25:
        return 1.0
    whole = y // 1.0
    return single.in_range(ldexp(_polynomial(POWER_OF_TWO, add(y, -whole)), int(whole)))


def _vanishing_exp(x: float) -> float:
    """Zero, though the first step can overflow on the way."""
    try:
        multiply(x, LOG2_E)
    except SoftError as error:
        error.value = 0.0
        raise
    return 0.0


def log(x: float) -> float:
    if x <= 0.0:
        raise illegal(f"LOG needs a number above 0, not {x + 0.0:.7g}")
    if x == 1.0:
        return 0.0
    m, exponent = frexp(x)
    return multiply(add(divide(_polynomial(LOG_TOP, m), _polynomial(LOG_BOTTOM, m)), float(exponent)), LN_2)


def power(x: float, y: float) -> float:
    if y == 2.0:
        return multiply(x, x) or 0.0
    if not y:
        return 1.0
    if not x:
        if y > 0.0:
            return 0.0
        raise SoftError(Code.DIVISION_BY_ZERO, single.LARGEST, "0 is raised to a negative power")
    if x < 0.0 and (y % 1.0 or abs(y) >= 16777216.0):
        raise illegal(f"a negative number ({x:.7g}) can only be raised to a whole power, not {y:.7g}")
    sign = -1.0 if x < 0.0 and y % 2.0 else 1.0
    try:
        size = _positive_power(abs(x), abs(y))
    except SoftError as error:
        if y < 0.0:
            error.value = divide(1.0, error.value) if error.value else single.LARGEST
        error.value *= sign
        raise
    if y > 0.0:
        return sign * size if size else 0.0
    if not size:
        raise single.overflow(sign)
    return divide(sign, size)


def _positive_power(x: float, y: float) -> float:
    if y % 1.0 or y >= 32768.0:
        try:
            exponent = multiply(log(x), y)
        except SoftError as error:
            exponent = error.value
        return exp(exponent)
    result, bits = 1.0, int(y)
    while True:
        if bits & 1:
            result = multiply(result, x)
        bits >>= 1
        if not bits:
            return result
        x = multiply(x, x)
