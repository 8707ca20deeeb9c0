"""What figures and cards share: styles, names for screen readers, and a still to save."""

from pathlib import Path
from typing import Any

import ipywidgets

_CSS = Path(__file__).with_name("widgets.css").read_text(encoding="utf-8")
# ipywidgets gives a slider's handle no name, and offers no way to set one. An image's error
# handler is the one script that an HTML widget runs, each time that it is shown.
_NAME_PARTS = """
let tries = 0;
const name = () => {
  const root = this.closest('.cm-live');
  root?.querySelectorAll('.noUi-handle').forEach(handle => handle.setAttribute('aria-label',
    handle.closest('.widget-slider').querySelector('.widget-label').textContent));
  root?.querySelector('.cm-feedback')?.setAttribute('aria-live', 'polite');
  if (++tries < 8) setTimeout(name, 30 * 2 ** tries);
};
name();
"""


class Live(ipywidgets.VBox):
    """A widget whose output also holds a still, which shows wherever the widget cannot."""

    def __init__(self, children: list[Any], still: str, text: str) -> None:
        helpers = ipywidgets.HTML(
            f'<style>{_CSS}</style><img alt="" src="data:," onerror="{_NAME_PARTS}">',
            layout={"display": "none"},
        )
        super().__init__([*children, helpers])
        self.add_class("cm-live")
        self.still, self.text = still, text

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**kwargs)
        return bundle | {"text/html": str(self.still), "text/plain": self.text}

    def __repr__(self) -> str:
        return self.text
