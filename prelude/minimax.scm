;;;; Minimax.
;;;;
;;;; A node is (state parent-node), and the root's parent is (). A result is (value final-node).
;;;; MAX moves first, and the player who cannot move has lost.

;;; Whether each search prints how many states it evaluated. Set it to `#f` for silence.
(define report-states? #t)

;;; Searches a game to its end, and returns `(value final-node)`: 1 if MAX wins and -1 if MIN does,
;;; and the last node of a best game. `(get-children state)` lists the states one move away, and
;;; `(game-end? state)` says that the player to move has lost.
(define (minimax start get-children game-end?)
  (define evaluated 0)
  ;; `win` is the value that the player to move hopes for: 1 for MAX, -1 for MIN.
  (define (search node win)
    (if (game-end? (car node))
        (list (- win) node)
        (let try ((states (children-of (car node) get-children)) (best #f))
          (if (null? states)
              best
              (let ((result (search (list (car states) node) (- win))))
                (set! evaluated (+ evaluated 1))
                (try (cdr states)
                     (if (or (not best) (> (* win (- (car result) (car best))) 0))
                         result
                         best)))))))
  (let ((result (search (list start '()) 1)))
    (report-states evaluated)
    result))

;; The children of a state at which the game goes on. There must be some.
(define (children-of state get-children)
  (let ((states (get-children state)))
    (cond ((pair? states) states)
          ((null? states) (error "The game has not ended, but this state has no children:" state))
          (else (error "get-children must return a list of states, not" states)))))

(define (report-states count)
  (when (%user-value 'report-states?)
    (fresh-line)
    (display "Evaluated ")
    (display count)
    (display " states.")
    (newline)))
