"""Running the five systems of legacy/ and ports/ for goldens, regression and benchmarks."""
