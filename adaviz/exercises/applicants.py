"""The job applicants of Problem 8.1, whom the first exercise and the worksheets share."""

from itertools import product

import numpy as np

from adaviz.datasets import problem_8_1

APPLICANTS = problem_8_1()
# Every combination of marks. Two classifiers that agree on these agree on anyone who could apply.
EVERY_APPLICANT = np.array(list(product(*map(np.unique, APPLICANTS.X.T))))


def marks_of(applicant: np.ndarray) -> str:
    """For example "body 1, ability 2, potential 1"."""
    return ", ".join(map("{} {:g}".format, APPLICANTS.feature_names, applicant))
