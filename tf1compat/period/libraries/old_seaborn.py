"""seaborn before 0.12, whose plots took their variables first, and by position."""

import functools
from typing import Any

import seaborn

from tf1compat.period.libraries.adapting import by_name

_USUAL_ORDER = "x y hue data order hue_order"
_ORDERS = {
    "jointplot": "x y data kind",
    "kdeplot": "x y",
    "lmplot": "x y data hue col row",
    "regplot": "x y data",
    "pairplot": "data hue hue_order palette",
    **dict.fromkeys(("catplot", "factorplot"), "x y hue data row col"),
    **dict.fromkeys(("lineplot", "relplot"), "x y hue size style data"),
    "scatterplot": "x y hue style size data",
}
_WITH_FIGURES = ("catplot", "factorplot", "jointplot", "lmplot", "pairplot")


@functools.cache
def __getattr__(name: str) -> Any:
    if not name.endswith("plot"):
        raise AttributeError(name)
    stock = getattr(seaborn, name.replace("factorplot", "catplot"))
    order = _ORDERS.get(name, _USUAL_ORDER).split()

    @functools.wraps(stock)
    def plot(*arguments: Any, **keywords: Any) -> Any:
        keywords.update(by_name(order, arguments))
        if name in _WITH_FIGURES and "size" in keywords:
            keywords["height"] = keywords.pop("size")
        return stock(**{"kind": "point", **keywords} if name == "factorplot" else keywords)

    return plot
