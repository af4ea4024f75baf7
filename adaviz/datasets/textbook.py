"""The textbooks' small examples, all of which can be worked by hand."""

from adaviz.datasets.dataset import Dataset

HARRINGTON = "From Harrington, Machine Learning in Action, chapter 7."
LI_HANG = "From Li Hang, Statistical Learning Methods, chapter 8."
TAN = "From Tan, Steinbach and Kumar, Introduction to Data Mining, section 5.6."


def five_points() -> Dataset:
    """Five points in the plane that no single stump separates."""
    X = [[1.0, 2.1], [2.0, 1.1], [1.3, 1.0], [1.0, 1.0], [2.0, 1.0]]
    return Dataset(X, [1, 1, -1, -1, 1], name="five points", credit=HARRINGTON)


def example_8_1() -> Dataset:
    """The numbers 0 to 9. The book searches midpoints: use `num_steps=None`."""
    y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    return Dataset(range(10), y, name="Example 8.1", credit=LI_HANG)


def problem_8_1() -> Dataset:
    """Ten job applicants. Body: 1 pass, 0 fail. Ability and potential: 1 high, 2 middle, 3 low."""
    body = [0, 0, 1, 1, 1, 0, 1, 1, 1, 0]
    ability = [1, 3, 2, 1, 2, 1, 1, 1, 3, 2]
    potential = [3, 1, 2, 3, 3, 2, 2, 1, 1, 1]
    return Dataset(
        list(zip(body, ability, potential, strict=True)),
        [-1, -1, -1, -1, -1, -1, 1, 1, -1, -1],
        ["body", "ability", "potential"],
        class_names=["unqualified", "qualified"],
        name="Problem 8.1",
        credit=LI_HANG,
    )


def ten_points() -> Dataset:
    """0.1 to 1.0, with one class in the middle and the other at both ends."""
    y = [1, 1, 1, -1, -1, -1, -1, 1, 1, 1]
    return Dataset([tenths / 10 for tenths in range(1, 11)], y, name="ten points", credit=TAN)
