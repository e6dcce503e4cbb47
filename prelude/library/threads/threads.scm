;;;; Threads that take turns, and ways to keep a turn from ending.

;;; Starts a thread that calls the thunk, once its turn comes. Parameters have their outermost
;;; values there, or if `continuation` is not #f, the values that they have in it.
(define (create-thread continuation thunk #!optional name)
  (%start-thread continuation
                 (lambda ()
                   (exit-current-thread
                    (bind-condition-handler (list condition-type:error) report-to-console thunk)))))

;; Only the console's thread can open a level of the REPL, or end the program.
(define (report-to-console condition)
  (let ((thread (current-thread)))
    (define (report)
      (with-parameter %restarts
                      (append (lset-difference eq? (condition/restarts condition) (%restarts))
                              (%restarts))
                      (lambda () (error:derived-thread thread condition))))
    (if (not (eq? thread (console-thread)))
        (without-interrupts
         (lambda ()
           (signal-thread-event (console-thread) report)
           (stop-current-thread))))))

;;; A continuation to pass to `create-thread`, so that the thread sees the parameters as they are now.
(define (create-thread-continuation)
  (call/cc (lambda (continuation) continuation)))

;;; Ends this thread with that value, after the exit thunks of any `dynamic-wind` in progress.
(define (exit-current-thread value)
  (%end-thread value))

;;; Returns at once. When the thread has ended, this one calls `(receiver thread value)`, and then
;;; the thunk that that gives, unless it gives #f.
(define (join-thread thread receiver)
  (%join-thread thread
                (lambda ()
                  (let ((event (receiver thread (%thread-value thread))))
                    (if event (event))))))

;; Lets other threads run until `(ready?)` is true, and gives its value. Gives #f once the
;; milliseconds of a `timeout` have passed.
(define (wait-until ready? timeout)
  (without-interrupts
   (lambda ()
     (let ((timer (and timeout (register-timer-event timeout #f))))
       (let wait ()
         (let ((result (ready?)))
           (cond ((or result (and timer (not (%timer-pending? timer))))
                  (if timer (deregister-timer-event timer))
                  result)
                 (else (suspend-current-thread) (wait)))))))))

;;; Waits for that many milliseconds, while other threads run.
(define (sleep-current-thread milliseconds)
  (wait-until (lambda () #f) (+ 0 milliseconds))
  (if #f #f))

;;; Like `register-timer-event`, for a moment on the `real-time-clock`.
(define (register-time-event time event)
  (register-timer-event (- time (real-time-clock)) event))

;;; Calls `(procedure old-mask)` with another mask of allowed interrupts.
(define (with-interrupt-mask mask procedure)
  (let ((old (get-interrupt-enables))
        (outer (%dynamic-state)))
    (%bind-interrupts! mask)
    (%allow-interrupts (call-then-restore (lambda () (procedure old)) outer))))

;;; Like `with-interrupt-mask`, but allows no interrupt that is forbidden now.
(define (with-limited-interrupts mask procedure)
  (with-interrupt-mask (bitwise-and mask (get-interrupt-enables)) procedure))

;;; Calls the thunk. Unless it waits or yields, no other thread and no timer event runs meanwhile.
;;; Ctrl-C and limits still stop it.
(define (without-interrupts thunk)
  (with-limited-interrupts interrupt-mask/gc-ok (lambda (old) (thunk))))

;;; Like `without-interrupts`, with a mask of 0.
(define (with-absolutely-no-interrupts thunk)
  (with-interrupt-mask interrupt-mask/none (lambda (old) (thunk))))

;;; The same as `without-interrupts`.
(define (with-thread-timer-stopped thunk)
  (without-interrupts thunk))

;;; Keeps this thread's turn from ending, and its timers from firing, unless it waits or yields.
(define (disallow-preempt-current-thread)
  (set-interrupt-enables! (bitwise-and (get-interrupt-enables) (bitwise-not interrupt-bit/timer)))
  unspecific)

;;; Undoes `disallow-preempt-current-thread`.
(define (allow-preempt-current-thread)
  (set-interrupt-enables! (bitwise-ior (get-interrupt-enables) interrupt-bit/timer))
  unspecific)

;;; The same as `disallow-preempt-current-thread`.
(define stop-thread-timer disallow-preempt-current-thread)

;;; The same as `allow-preempt-current-thread`.
(define start-thread-timer allow-preempt-current-thread)

;;; Calls the thunk, and holds this thread's events back meanwhile. Other threads still have turns.
(define (with-thread-events-blocked thunk)
  (let ((outer (%dynamic-state)))
    (%bind-events-blocked!)
    (%allow-interrupts (call-then-restore thunk outer))))

;;; The same as `with-thread-events-blocked`.
(define (without-interruption thunk)
  (with-thread-events-blocked thunk))

;;; The value that `thread-put!` stored under the key, or #f.
(define (thread-get thread key)
  (1d-table/get (properties-of thread? "thread" thread 'thread-get) key #f))

;;; Stores a value with the thread.
(define (thread-put! thread key value)
  (1d-table/put! (properties-of thread? "thread" thread 'thread-put!) key value))
