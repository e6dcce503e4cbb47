;;;; A Sim player. Put your code in place of the (to-do ...).
;;;;
;;;; Run, or `schemely -i THIS-FILE`, runs the checks. At the REPL, (self-check) gives your mark.
;;;; To make the two listings, play a game as each colour, in the web page's Play or like this:
;;;;
;;;;   schemely THIS-FILE -e "(play-sim 'red)" | tee as-red.txt
;;;;   schemely THIS-FILE -e "(play-sim 'blue)" | tee as-blue.txt

;; A state is (points red-edges blue-edges). Gives a free edge, such as (a b), for the player to
;; move: one that makes no triangle in their colour, if there is any. (help 'sim-free-edges) and
;; (help 'sim-closes-triangle?) say how to read a state.
(define (sim-choose state)
  (to-do 'sim-choose))

;; In the handout's game, Red must not take B-D.
(define sample-game '(6 ((a b) (a d)) ((d e) (c f))))
(check-expect (sim-closes-triangle? sample-game (sim-choose sample-game)) #f)
