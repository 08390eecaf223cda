# Measures White's advantage in the three official rule sets, at the default settings.
kind: balance
variants: [basic, standard, tournament]
