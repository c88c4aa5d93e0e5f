import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

from stepnet import AutoClassifier, AutoRegressor, StepClassifier, StepRegressor

# The checks' tables have up to 30 columns of noise, on which an unlimited neuron is not proved in a test's time.
ESTIMATORS = [
    StepClassifier(max_inputs=1),
    StepClassifier(max_inputs=1, loss="logistic", ridge=0.1),
    StepRegressor(max_inputs=1),
    AutoClassifier(max_size=3, folds=2),
    AutoRegressor(max_size=3, folds=2),
]


def expected_failures(estimator):
    check = "check_sample_weight_equivalence_on_dense_data"
    if isinstance(estimator, AutoClassifier | AutoRegressor):
        return {check: "Folds are made of rows, so repeating a row makes other folds than weighting it."}
    return {check: "It predicts rows of weight 0, on which two models that are both optimal may differ."}


@pytest.mark.filterwarnings("ignore::stepnet.StoppedWarning", "ignore::stepnet.TableWarning")
@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore::stepnet.StoppedWarning")
@pytest.mark.parametrize("estimator", ESTIMATORS[1:4], ids=repr)
def test_names_of_columns_are_checked(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS[:3], ids=repr)
def test_weights_give_the_objective_of_repeated_rows(estimator):
    random = np.random.default_rng(1)
    X, y, times = random.normal(size=(40, 2)), random.integers(2, size=40), random.integers(4, size=40)
    weighted = clone(estimator).fit(X, y, sample_weight=times)
    assert weighted.objective_ == pytest.approx(
        clone(estimator).fit(X.repeat(times, axis=0), y.repeat(times)).objective_
    )
    assert weighted.objective_ != pytest.approx(clone(estimator).fit(X, y).objective_)


def test_a_pickle_predicts_and_a_clone_is_unfitted(sexes):
    X, y = sexes
    model = StepClassifier(layers=(1,), time_limit=None).fit(X, y)
    copy = pickle.loads(pickle.dumps(model))
    assert str(copy) == str(model)
    assert (copy.predict(X) == model.predict(X)).all()
    with pytest.raises(NotFittedError):
        clone(model).predict(X)
    assert not hasattr(clone(model), "regions_")


def test_a_pipeline_keeps_names_and_the_optimum(sexes):
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), StepClassifier()).fit(*sexes)
    assert pipeline.score(*sexes) == pytest.approx(1 - 29 / 333)
    assert "bill_depth_mm" in pipeline[-1].regions_["rule"][0]
    assert "StepClassifier()" in str(pipeline)
    assert "StepClassifier" in pipeline._repr_html_()


def test_a_search_in_several_processes_agrees_with_one(nile):
    searches = [GridSearchCV(StepRegressor(), {"layers": [0, 1, 2]}, cv=3, n_jobs=jobs).fit(*nile) for jobs in (1, 2)]
    scores = [search.cv_results_["mean_test_score"] for search in searches]
    assert np.isfinite(scores).all()
    assert (scores[0] == scores[1]).all()


def test_three_species_by_one_against_the_rest(penguins):
    complete = penguins.dropna()
    X, y = complete[["bill_length_mm", "bill_depth_mm"]], complete["species"]
    model = OneVsRestClassifier(StepClassifier(loss="logistic", ridge=0.1)).fit(X, y)
    assert model.score(X, y) > 0.95
    assert model.predict_proba(X).sum(axis=1) == pytest.approx(1)


def test_scorers_find_the_probabilities(sexes):
    assert cross_val_score(StepClassifier(layers=0, shortcut=True, ridge=0.1), *sexes, scoring="roc_auc").min() > 0.9


@pytest.mark.parametrize("options", [{}, {"loss": "logistic"}, {"ridge": 0}, {"ridge": 1}, {"penalty": 9}], ids=str)
def test_predict_proba_is_promised_before_a_fit_just_if_it_exists_after(sexes, options):
    model = StepClassifier(inputs="body_mass_g", **options)
    promised = hasattr(model, "predict_proba")
    model.fit(*sexes)
    assert promised == hasattr(model, "predict_proba") == (model.result_["loss"] == "logistic")
