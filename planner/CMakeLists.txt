gander_library(search search gander_pddl)
