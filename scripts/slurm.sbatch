#!/usr/bin/env bash
# One rank on each node, with all of its cores. From the checkout, after one scripts/gipfel --version:
#   sbatch --nodes=4 scripts/slurm.sbatch configs/workstation.yaml --set budget.time=7d
# Near its time limit, the job saves and queues itself again.
#SBATCH --job-name=gipfel
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=24:00:00
#SBATCH --signal=TERM@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -uo pipefail

srun --mpi=pmix --cpu-bind=none --kill-on-bad-exit "${GIPFEL:-build/bin/gipfel}" run "$@"
status=$?
# A run that SIGTERM has stopped and saved exits with 143.
if ((status == 143)); then scontrol requeue "$SLURM_JOB_ID"; fi
exit "$status"
