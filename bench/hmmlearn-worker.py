"""hmmlearn's side of `npm run bench`. Each line of input is a request, and gets one line of JSON in answer."""

import json
import logging
import resource
import sys
import time

import hmmlearn
import numpy as np
from hmmlearn.hmm import CategoricalHMM

# It warns when there are more parameters than words.
logging.disable(logging.WARNING)

for line in sys.stdin:
    request = json.loads(line)
    if "transitions" in request:
        states = request["stateCount"]
        words = np.array(request["formOf"]).reshape(-1, 1)
        lengths = np.diff(request["sentenceStarts"])
        transitions = np.array(request["transitions"]).reshape(-1, states)
        emissions = np.array(request["emissions"]).reshape(-1, states).T
        model = CategoricalHMM(
            states, n_features=emissions.shape[1], implementation="scaling", init_params="", tol=-np.inf
        )
        model.startprob_, model.transmat_, model.emissionprob_ = transitions[-1], transitions[:-1], emissions
        answer = {"version": hmmlearn.__version__}
    else:
        model.n_iter = model.monitor_.n_iter = request["iterations"]
        started = time.process_time()
        model.fit(words, lengths)
        answer = {
            "milliseconds": 1000 * (time.process_time() - started) / model.monitor_.iter,
            "logLikelihood": model.monitor_.history[-1],
            "peakBytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024),
        }
    print(json.dumps(answer), flush=True)
