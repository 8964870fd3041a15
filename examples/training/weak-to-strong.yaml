# Tunes a small language model to act as simulated people do, so that it can steer a large one.
#   otherminds train examples/training/weak-to-strong.yaml --out tuned
#   otherminds bench weak-to-strong --tuned tuned --lm HuggingFaceTB/SmolLM2-1.7B-Instruct
kind: weak-to-strong
model: HuggingFaceTB/SmolLM2-135M-Instruct
scenarios: [household/chores, household/tidy]
episodes: 340  # Sized for two cores. With a GPU, take the paper's 1,000.
choices: 12
rank: 16
