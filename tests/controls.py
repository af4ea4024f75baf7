"""Working a viewer without a browser."""

import pytest

NO_WARNINGS = pytest.mark.filterwarnings(
    "error::RuntimeWarning",
    "error::UserWarning",
    "ignore:.* deprecated - use ",  # from pyparsing, about matplotlib 3.9
)


def control(viewer, name):
    waiting = [viewer.widget]
    while f"adaviz-{name}" not in waiting[0]._dom_classes:
        waiting += getattr(waiting.pop(0), "children", ())
    return waiting[0]


def status(viewer):
    return control(viewer, "status").value


def finish(viewer):
    """Do what an idle kernel would, without the waiting. Returns the steps shown meanwhile."""
    return list(dict.fromkeys(viewer.step for _ in viewer.idle.job))


def show_everything(viewer):
    for view in control(viewer, "view").options:
        control(viewer, "view").value = view
        for step in {1, min(4, viewer.steps()), viewer.steps()} - {0}:
            viewer.move_to(step)
        assert (view, viewer.problem) == (view, "")
        assert "nan" not in viewer.sentence.split()
    viewer.close()
