import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

from tests.bundled.course import COURSE, MARKED, fields, first, snippets, variants, words
from tests.bundled.snippets import run


def shown_as_right():
    pages = [topic.lesson for topic in COURSE.topics.values()]
    for variant in (variant for question in MARKED for variant in variants(question.id)):
        options = [option for field in fields(variant, "choice", "multi") for option in field.options]
        pages += [variant.solution, *(option.html for option in options if option.correct)]
    return sorted({code for page in pages for code in snippets(page)})


def prompts(question_id, count=8):
    """A few variants whose code differs, each with its code."""
    return list({snippets(v.prompt)[0]: v for v in variants(question_id)}.items())[:count]


def test_all_code_in_lessons_solutions_and_right_options_runs():
    found = shown_as_right()
    assert len(found) >= 8
    for code in found:
        run(code)


def test_the_blanks_filled_with_the_right_calls_use_the_training_rows():
    for code, variant in prompts("fill-the-calls"):
        names = run(code.replace("______", "{}").format(*variant.answer))
        assert names["sc"].mean_ == pytest.approx(names["X_train"].mean(axis=0))


def test_only_the_code_with_no_faulty_line_matches_a_pipeline():
    sound = run("make_pipeline(sc, model).fit(X_train, y_train).decision_function(X_test)")["_"]
    for code, variant in prompts("faulty-line"):
        totals = run(code.replace("score(", "decision_function(").replace(", y_test", ""))["_"]
        assert np.allclose(totals, sound) == variant.answer[0].startswith("None")


def test_only_the_right_cross_validation_keeps_folds_from_the_scaler():
    sizes = []

    class Watched(StandardScaler):
        def fit(self, X, y=None):
            sizes.append(len(X))
            return super().fit(X, y)

    for option in first("cross-validation").parts[0].field.options:
        sizes.clear()
        run(snippets(option.html)[0], sc=Watched())
        assert sizes == ([48] * 5 if option.correct else [60])


def test_the_pipeline_is_scored_once_for_each_fold():
    for code, variant in prompts("count-the-fits"):
        assert len(run(code)["_"]) == variant.parts[0].field.answer


def test_the_scaler_saves_the_means_asked_for():
    for code, variant in prompts("saved-means"):
        assert run(code)["sc"].mean_[0] == pytest.approx(variant.parts[1].field.answer)


def test_the_inverse_returns_the_weight_asked_for():
    for code, variant in prompts("inverse-transform"):
        mu, sigma = variant.givens["mu"], variant.givens["sigma"]
        weight = run(code, sc=StandardScaler().fit([[mu - sigma], [mu + sigma]]))["_"].item()
        assert weight == pytest.approx(variant.parts[0].field.answer)


def test_a_constant_column_returns_what_the_right_option_says():
    for code, variant in prompts("constant-column"):
        assert variant.answer == [f"It returns the value {run(code)['_'].item():g}"]


def test_a_scaler_fitted_on_one_row_returns_zeros():
    for code, variant in prompts("one-row"):
        assert variant.answer[0].startswith("{:g} and {:g}".format(*run(code)["z"][0]))


def test_pandas_and_the_scaler_give_the_sds_quoted():
    for variant in variants("pandas-disagrees")[:20]:
        frame = pd.DataFrame(variant.givens["data"])
        assert f"gives {frame.std().item():g}," in words(variant.prompt)
        assert f"of {StandardScaler().fit(frame).scale_.item():.3f}." in words(variant.prompt)
