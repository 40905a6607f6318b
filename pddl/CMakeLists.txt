gander_library(pddl . gander_base)
