# The quickstart's model against that of release 0.1.0's quickstart, each in its own engine.
# Run both quickstarts first, that release's in a checkout of it, and copy its run to runs/quickstart-0.1.0.
extends: release.yaml
players:
  - {name: present, model: runs/quickstart, time: 20ms}
  - type: ugi
    name: "0.1.0"
    command: [build-past/e7f0a12/bin/gipfel-engine, --model, runs/quickstart-0.1.0]
    time: 20ms
    options: {MoveOverhead: 0}
