"""An option as a row of a form, which arrows change and which can as well be typed."""

from instantwar.core.options import Option
from instantwar.core.scene import Choice


def field(command: str, option: Option, value: str, width: int) -> Choice:
    numbers = {
        *option.numbers[:1],
        *(number for number in option.numbers if number % option.step == 0),
        *option.numbers[-1:],
        *([int(value)] if value.isdecimal() else []),
    }
    words = dict.fromkeys((*option.words, *([] if value.isdecimal() else [value])))
    values = (*words, *map(str, sorted(numbers)))
    label = f"{option.name:{width}}  {{}}"
    return Choice(label, f"{command} {option.name} {{}}", option.help, values, value, live=True)
