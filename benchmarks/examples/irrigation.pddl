; Bring every bed to its own level of moisture, cheaply, and leave the valves closed. One run of a pump waters
; all the beds under its open valves, wanted or not. Watering or draining a single bed costs more.
(define (domain irrigation)
  (:requirements :typing :negative-preconditions :conditional-effects :action-costs)
  (:types bed valve pump level)
  (:predicates
    (supplies ?p - pump ?v - valve)
    (sprays ?v - valve ?b - bed)
    (next-level ?l ?wetter - level)
    (open ?v - valve)
    (moisture ?b - bed ?l - level))
  (:functions
    (fuel ?p - pump) - number
    (walk ?b - bed) - number
    (total-cost) - number)

  (:action open-valve
    :parameters (?v - valve)
    :precondition (not (open ?v))
    :effect (and (open ?v) (increase (total-cost) 1)))

  (:action close-valve
    :parameters (?v - valve)
    :precondition (open ?v)
    :effect (not (open ?v)))

  (:action run-pump
    :parameters (?p - pump)
    :precondition (and)
    :effect (and
      (increase (total-cost) (fuel ?p))
      (forall (?v - valve ?b - bed ?l ?wetter - level)
        (when (and (supplies ?p ?v) (open ?v) (sprays ?v ?b) (moisture ?b ?l) (next-level ?l ?wetter))
          (and (not (moisture ?b ?l)) (moisture ?b ?wetter))))))

  (:action water-by-hand
    :parameters (?b - bed ?l ?wetter - level)
    :precondition (and (moisture ?b ?l) (next-level ?l ?wetter))
    :effect (and (not (moisture ?b ?l)) (moisture ?b ?wetter) (increase (total-cost) (walk ?b))))

  (:action drain
    :parameters (?b - bed ?l ?drier - level)
    :precondition (and (moisture ?b ?l) (next-level ?drier ?l))
    :effect (and (not (moisture ?b ?l)) (moisture ?b ?drier) (increase (total-cost) 10))))
