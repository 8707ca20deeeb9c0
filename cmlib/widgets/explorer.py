"""A picture that follows its controls."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from markupsafe import Markup

from cmlib.draw import Picture
from cmlib.draw.shapes import OUTCOME
from cmlib.widgets.live import Live


class Explorer(Live):
    def __init__(self, view: Callable[..., Picture], controls: dict[str, Any]) -> None:
        self.view, self.controls = view, controls
        self.error: Exception | None = None
        self.picture = self.draw(self.settings)  # an error here stops the cell, as it should
        self.frames = ipywidgets.HTML(self.picture.frames)
        self.marks = ipywidgets.HTML(self.picture.marks)
        for name, control in controls.items():
            control.description = control.description or name.replace("_", " ")
            if hasattr(control, "readout"):  # a slider
                control.layout.width = control.layout.width or f"{640 if len(controls) == 1 else 400}px"
                control.style.description_width = "initial" if len(controls) == 1 else "128px"
            else:
                control.style.description_width = "initial"
            control.observe(self._follow, "value")
        panel = ipywidgets.HBox(list(controls.values())).add_class("cm-controls")
        stage = ipywidgets.VBox([self.frames, self.marks]).add_class("cm-stage")
        at = ", ".join(
            f"{control.description}: {getattr(control, 'label', self.settings[name])}"
            for name, control in controls.items()
        )
        still = Markup(
            '{}<p class="mathjax_ignore"><em>A still picture ({}). Run the cell to make it move.</em></p>'
        )
        super().__init__([panel, stage], still.format(self.picture.still, at), self.picture.alt)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: _value(control) for name, control in self.controls.items()}

    def draw(self, settings: dict[str, Any]) -> Picture:
        if not isinstance(picture := self.view(**settings), Picture):
            raise TypeError("The view must return a picture, as in: return draw.matrix(m)")
        return picture

    def _follow(self, _change: Any) -> None:
        try:
            self.picture, self.error = self.draw(self.settings), None
            frames, marks = self.picture.frames, self.picture.marks
        except Exception as error:  # left alone, it would show only in JupyterLab's log console
            self.error, frames = error, Markup()
            alert = Markup('<p role="alert" style="border-left:4px solid {};padding:8px">{}: {}</p>')
            marks = alert.format(OUTCOME["fn"], type(error).__name__, error)
        self.frames.value = frames  # sent only if it differs
        self.marks.value = marks


def _value(control: Any) -> Any:
    """A slider at 0.3 can hold 0.30000000000000004, which would flip `score >= threshold`."""
    if isinstance(control, ipywidgets.FloatSlider):
        return float(f"{round(control.value, 12):.12g}")
    return control.value


def explore(view: Callable[..., Picture], /, **controls: Any) -> Explorer:
    """Show `view(name=value, ...)`, and draw it again whenever one of the controls moves."""
    for name, control in controls.items():
        if not isinstance(control, ipywidgets.ValueWidget):
            raise TypeError(f"{name} must be a control, such as IntSlider(3, min=0, max=10).")
    return Explorer(view, controls)
