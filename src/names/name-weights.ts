// Written by scripts/fit-name-confidence.ts: log-odds for each sign of name-confidence.ts.
export const NAME_WEIGHTS = {
  pronoun: {
    bias: 0.007,
    'weakest link': 0.597,
    'links to a like name': 0.356,
    'he or she': 0.023,
    it: -0.043,
    'source is a name': 0.685,
    'source is a modifier': -0.286,
    'source is another wording': -0.136,
    disagreement: -0.264,
  },
  participant: {
    bias: 0.163,
    'weakest link': 0.058,
    'links to a like name': 0.233,
    'source is a name': -0.777,
    'source is a modifier': -0.417,
  },
  phrase: {
    bias: -0.559,
    'weakest link': 0.99,
    'links to a like name': 0.094,
    'is a name': -0.621,
    'source is a name': 0.659,
    'source is a modifier': -0.287,
    disagreement: 0.309,
  },
}
