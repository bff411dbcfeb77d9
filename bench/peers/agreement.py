"""Kappa and alpha for each case in a JSON file: a list of raters' labels, with '' for a gap."""
import json
import sys

import krippendorff
import numpy as np
from sklearn.metrics import cohen_kappa_score


def figures(raters):
    first, second = zip(*[(a, b) for a, b in zip(raters[0], raters[1]) if a and b])
    codes = [[float(label) if label else np.nan for label in labels] for labels in raters]
    return {
        "kappa": cohen_kappa_score(first, second),
        "alpha": krippendorff.alpha(codes, level_of_measurement="nominal"),
    }


with open(sys.argv[1]) as cases:
    print(json.dumps([figures(raters) for raters in json.load(cases)]))
