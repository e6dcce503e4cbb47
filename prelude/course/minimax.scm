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
  ;; Gives the state's value, followed by the states of a best game from there on.
  (define (search state max-to-move?)
    (if (game-end? state)
        (if max-to-move? '(-1) '(1))
        (let try ((children (children-of state get-children)) (choice #f) (best #f))
          (if (null? children)
              (cons* (car best) choice (cdr best))
              (let ((game (search (car children) (not max-to-move?))))
                (set! evaluated (+ evaluated 1))
                (if (cond ((not best) #t)
                          (max-to-move? (> (car game) (car best)))
                          (else (< (car game) (car best))))
                    (try (cdr children) (car children) game)
                    (try (cdr children) choice best)))))))
  (let ((game (search start #t)))
    (report-states evaluated)
    (list (car game) (node-at-end (cons start (cdr game)) '()))))

;; The node reached by playing through the states, in order, from the node `parent`.
(define (node-at-end states parent)
  (if (null? states)
      parent
      (node-at-end (cdr states) (list (car states) parent))))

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
