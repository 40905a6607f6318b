; Carry crates over a tree of long canals. Each barge keeps to its own canal. A junction has no quay, so a
; crate changes canals only when two barges meet there.
(define (domain canals)
  (:requirements :strips :typing :equality :negative-preconditions)
  (:types crate barge place)
  (:predicates
    (adjoins ?p ?q - place)
    (plies ?b - barge ?p - place)
    (quay ?p - place)
    (moored ?b - barge ?p - place)
    (ashore ?c - crate ?p - place)
    (aboard ?c - crate ?b - barge))

  (:action sail
    :parameters (?b - barge ?from ?to - place)
    :precondition (and (moored ?b ?from) (adjoins ?from ?to) (plies ?b ?to))
    :effect (and (not (moored ?b ?from)) (moored ?b ?to)))

  (:action stow
    :parameters (?c - crate ?b - barge ?p - place)
    :precondition (and (moored ?b ?p) (ashore ?c ?p))
    :effect (and (not (ashore ?c ?p)) (aboard ?c ?b)))

  (:action land
    :parameters (?c - crate ?b - barge ?p - place)
    :precondition (and (moored ?b ?p) (quay ?p) (aboard ?c ?b))
    :effect (and (not (aboard ?c ?b)) (ashore ?c ?p)))

  (:action hand-over
    :parameters (?c - crate ?from ?to - barge ?p - place)
    :precondition (and (aboard ?c ?from) (moored ?from ?p) (moored ?to ?p) (not (= ?from ?to)))
    :effect (and (not (aboard ?c ?from)) (aboard ?c ?to))))
