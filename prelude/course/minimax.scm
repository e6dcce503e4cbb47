;;;; Minimax. MAX moves first, and the player who cannot move has lost. See nodes.scm for results.

;;; Whether each search prints how many states it evaluated. Set it to `#f` for silence.
(define report-states? #t)

;;; Searches a game to its end, and returns `(value final-node)`: 1 if MAX wins and -1 if MIN does,
;;; and the last node of a best game. `(get-children state)` lists the states one move away, and
;;; `(game-end? state)` says that the player to move has lost.
(define (minimax start get-children game-end?)
  (define evaluated 0)
  ;; Gives the state's outlook.
  (define (search state max-to-move?)
    (if (game-end? state)
        (if max-to-move? '(-1) '(1))
        (let try ((children (children-of state get-children)) (choice #f) (best #f))
          (if (null? children)
              (cons* (outlook-value best) choice (outlook-states best))
              (let ((outlook (search (car children) (not max-to-move?))))
                (set! evaluated (+ evaluated 1))
                (if (cond ((not best) #t)
                          (max-to-move? (> (outlook-value outlook) (outlook-value best)))
                          (else (< (outlook-value outlook) (outlook-value best))))
                    (try (cdr children) (car children) outlook)
                    (try (cdr children) choice best)))))))
  (%show-progress (lambda () evaluated))
  (let ((outlook (search start #t)))
    (report-states evaluated)
    (result-from start outlook)))

;; A state's outlook is its value, followed by the states of a best game from there on. Unlike a
;; result, it does not depend on how the state was reached.
(define (outlook-value outlook) (car outlook))
(define (outlook-states outlook) (cdr outlook))

(define (result-from start outlook)
  (make-result (outlook-value outlook) (node-at-end (cons start (outlook-states outlook)) '())))

;; The children of a state at which the game goes on. There must be some.
(define (children-of state get-children)
  (let ((states (get-children state)))
    (cond ((pair? states) states)
          ((null? states) (error "The game has not ended, but this state has no children:" state))
          (else (error "get-children must return a list of states, not" states)))))

(define (report-states count)
  (%show-progress #f)
  (when (%user-value 'report-states?)
    (fresh-line)
    (display "Evaluated ")
    (display count)
    (display " states.")
    (newline)))
