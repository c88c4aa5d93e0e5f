"""ONNX Runtime's seconds for a table as one batch, and the sum of its predictions. Arguments: MODEL TABLE."""

import sys

import numpy as np
import onnxruntime

from protocol import report_quickest


def main(model: str, table: str) -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    rows = {session.get_inputs()[0].name: np.loadtxt(table, delimiter=",", skiprows=1, dtype=np.float32)}
    report_quickest(lambda: float(session.run(None, rows)[0].sum(dtype=np.float64)))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
