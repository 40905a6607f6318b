gander_library(ground ground gander_pddl)
gander_library(heuristics heuristics gander_ground)
gander_library(search search gander_heuristics)
gander_library(validation validation gander_pddl)
