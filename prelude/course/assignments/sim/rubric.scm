;;;; The rubric for the second handout: a Sim player for 6 points. The handout asks for a legal and
;;;; plausible game, so strength is worth little.

;; Enough to search far ahead.
(define steps-a-move 20000000)

;;;; The states, from games in which both sides take safe edges at random.

;; Each state of a game, the last first. In that one, no edge is safe.
(define (random-game)
  (let play ((states (list (sim-start))))
    (let ((safe (sim-safe-edges (car states))))
      (if (null? safe)
          states
          (let ((edge (list-ref safe (fixed-random (length safe)))))
            (play (cons (sim-move (car states) edge) states)))))))

(define games (map (lambda (index) (random-game)) (iota 200)))

(define stuck-states (map car (list-head games 100)))

;; Early states take a search the longest, so there are few of them.
(define whole-games (delete-duplicates (append-map cdr (list-head games 4))))

;; Late in a game most edges are traps, and a player that overlooks one is likely to take it.
(define late-states (append-map (lambda (game) (list-head (cdr game) 3)) games))

;;;; The judges.

(define (choice->string kind edges)
  (cond ((null? (cdr edges)) (write-to-string (car edges)))
        ((<= (length edges) 8) (string "one of " (write-to-string edges)))
        (else (string "a " kind " edge, such as " (write-to-string (car edges))))))

;; Why a move is illegal, or #f.
(define (objection state move)
  (guard (problem (#t (condition/report-string problem)))
    (sim-move state move)
    #f))

(define (judge-legal state)
  (lambda (move)
    (let ((reason (objection state move)))
      (or (not reason) (wrong (choice->string "free" (sim-free-edges state)) reason)))))

(define (judge-safe state)
  (lambda (move)
    (let ((reason (or (objection state move)
                      (and (sim-closes-triangle? state move)
                           (string "That edge closes a " (sim-turn state) " triangle.")))))
      (or (not reason) (wrong (choice->string "safe" (sim-safe-edges state)) reason)))))

(define (judge-results result)
  (cond ((not (pair? result)) (wrong "(better ...)"))
        ((eq? (first result) 'better) #t)
        (else (wrong "(better ...)"
                     (string "It wins about " (second result) "% of its games against sim-random, "
                             "which wins 50% against itself. Look ahead, or count the safe edges "
                             "that a move leaves to each side.")))))

(define (moves states judge)
  (within-steps-a-call steps-a-move
    (map (lambda (state) (verify `(sim-choose ',state) (judge state))) states)))

(problem 'sim-choose 20
  (check "takes a free edge" 6
    (moves (append whole-games late-states) judge-legal))
  (check "takes a free edge when none is safe" 2
    (corner "a game that is lost already" (moves stuck-states judge-legal)))
  (check "closes no triangle while an edge is safe" 8
    (moves (append whole-games late-states) judge-safe))
  (check "does better than taking any safe edge at random" 4
    (within-steps-a-call steps-a-move
      (verify '(sim-versus-random sim-choose) judge-results))))
