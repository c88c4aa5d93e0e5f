"""The held-out error of a regression tree that is tuned on the training rows alone. Arguments: TRAINING HELD_OUT."""

import sys

import numpy as np
import sklearn
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeRegressor

from protocol import read_table


def main(training: str, held_out: str) -> None:
    inputs, target = read_table(training)
    strengths = DecisionTreeRegressor(random_state=0).cost_complexity_pruning_path(inputs, target).ccp_alphas
    grid = {
        "ccp_alpha": [0.0, *np.geomspace(strengths[-1] / 1e5, strengths[-1], 30)],
        "min_samples_leaf": [1, 2, 3, 5, 10, 20],
    }
    folds = KFold(5, shuffle=True, random_state=0)
    search = GridSearchCV(DecisionTreeRegressor(random_state=0), grid, scoring="neg_mean_squared_error", cv=folds)
    tree = search.fit(inputs, target).best_estimator_
    inputs, target = read_table(held_out)
    print(sklearn.__version__, tree.get_n_leaves(), float(np.sqrt(np.mean((tree.predict(inputs) - target) ** 2))))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
