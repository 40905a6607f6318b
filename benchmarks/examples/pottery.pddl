; Fire each pot, glaze it, and fire it again. Its clay and its glaze each need one exact heat.
; Dead ends: a glaze never comes off, a kiln only gets hotter, and lighting one uses up a scarce log.
(define (domain pottery)
  (:requirements :strips :typing)
  (:types pot glaze kiln heat log)
  (:predicates
    (lowest ?h - heat)
    (next-heat ?h ?hotter - heat)
    (hardens-at ?p - pot ?h - heat)
    (melts-at ?g - glaze ?h - heat)
    (unburnt ?l - log)
    (cold ?k - kiln)
    (burning ?k - kiln ?h - heat)
    (empty ?k - kiln)
    (inside ?p - pot ?k - kiln)
    (shelved ?p - pot)
    (soft ?p - pot)
    (bare ?p - pot)
    (coated ?p - pot ?g - glaze)
    (finished ?p - pot ?g - glaze))

  (:action light
    :parameters (?k - kiln ?l - log ?h - heat)
    :precondition (and (cold ?k) (unburnt ?l) (lowest ?h))
    :effect (and (not (cold ?k)) (not (unburnt ?l)) (burning ?k ?h)))

  (:action stoke
    :parameters (?k - kiln ?h ?hotter - heat)
    :precondition (and (burning ?k ?h) (next-heat ?h ?hotter))
    :effect (and (not (burning ?k ?h)) (burning ?k ?hotter)))

  (:action quench
    :parameters (?k - kiln ?h - heat)
    :precondition (and (burning ?k ?h) (empty ?k))
    :effect (and (not (burning ?k ?h)) (cold ?k)))

  (:action load
    :parameters (?p - pot ?k - kiln)
    :precondition (and (shelved ?p) (empty ?k))
    :effect (and (not (shelved ?p)) (not (empty ?k)) (inside ?p ?k)))

  (:action unload
    :parameters (?p - pot ?k - kiln)
    :precondition (inside ?p ?k)
    :effect (and (not (inside ?p ?k)) (shelved ?p) (empty ?k)))

  (:action fire-clay
    :parameters (?p - pot ?k - kiln ?h - heat)
    :precondition (and (inside ?p ?k) (soft ?p) (burning ?k ?h) (hardens-at ?p ?h))
    :effect (and (not (soft ?p)) (bare ?p)))

  (:action dip
    :parameters (?p - pot ?g - glaze)
    :precondition (and (shelved ?p) (bare ?p))
    :effect (and (not (bare ?p)) (coated ?p ?g)))

  (:action fire-glaze
    :parameters (?p - pot ?g - glaze ?k - kiln ?h - heat)
    :precondition (and (inside ?p ?k) (coated ?p ?g) (burning ?k ?h) (melts-at ?g ?h))
    :effect (and (not (coated ?p ?g)) (finished ?p ?g))))
