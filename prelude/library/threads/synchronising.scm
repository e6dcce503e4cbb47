;;;; Mutexes, condition variables, barriers and queues between threads.

;;; Waits until the mutex is free, and locks it.
(define (lock-thread-mutex mutex)
  (without-interrupts
   (lambda ()
     (if (not (%lock-or-queue mutex))
         (dynamic-wind values
                       (lambda () (wait-until (lambda () (owns-mutex? mutex)) #f))
                       (lambda () (%leave-queue mutex))))))
  (if #f #f))

(define (owns-mutex? mutex)
  (eq? (thread-mutex-owner mutex) (current-thread)))

;;; Calls the thunk with the mutex locked, and unlocks it however the call ends.
(define (with-thread-mutex-lock mutex thunk)
  (dynamic-wind (lambda () (lock-thread-mutex mutex))
                thunk
                (lambda () (unlock-thread-mutex mutex))))

;;; Calls the thunk with the mutex unlocked, and locks it again afterwards.
(define (without-thread-mutex-lock mutex thunk)
  (dynamic-wind (lambda () (unlock-thread-mutex mutex))
                thunk
                (lambda () (lock-thread-mutex mutex))))

;;; Like `with-thread-mutex-lock`, but this thread may own the mutex already.
(define (with-thread-mutex-locked mutex thunk)
  (if (owns-mutex? mutex) (thunk) (with-thread-mutex-lock mutex thunk)))

;;; Like `without-thread-mutex-lock`, but this thread need not own the mutex.
(define (with-thread-mutex-unlocked mutex thunk)
  (if (owns-mutex? mutex) (without-thread-mutex-lock mutex thunk) (thunk)))

;;; Calls `locked` with the mutex locked if it is free, and otherwise calls `busy`.
(define (with-thread-mutex-try-lock mutex locked busy)
  (if (try-lock-thread-mutex mutex)
      (dynamic-wind (lambda () (if (not (owns-mutex? mutex)) (lock-thread-mutex mutex)))
                    locked
                    (lambda () (unlock-thread-mutex mutex)))
      (busy)))

;; `waiters` are threads, the longest waiting first. Signalling one takes it off the list.
(define condvar-record (make-record-type 'condition-variable '(name specific waiters)))
(define new-condvar (record-constructor condvar-record))
(define condvar? (record-predicate condvar-record))
(define condvar-name (record-accessor condvar-record 'name))
(define condvar-specific (record-accessor condvar-record 'specific))
(define set-condvar-specific! (record-modifier condvar-record 'specific))
(define condvar-waiters (record-accessor condvar-record 'waiters))
(define set-condvar-waiters! (record-modifier condvar-record 'waiters))

(define (checked-condvar value caller)
  (if (condvar? value) value (error:wrong-type-argument value "condition variable" caller)))

;;; A condition variable: a place where threads wait until another signals it.
(define (make-condition-variable #!optional name)
  (new-condvar (if (not (default-object? name)) name) (if #f #f) '()))

;;; Whether the value is a condition variable.
(define (condition-variable? value)
  (condvar? value))

;;; The name that the condition variable was made with.
(define (condition-variable-name variable)
  (condvar-name (checked-condvar variable 'condition-variable-name)))

;;; The value that `condition-variable-specific-set!` stored.
(define (condition-variable-specific variable)
  (condvar-specific (checked-condvar variable 'condition-variable-specific)))

;;; Stores a value with the condition variable.
(define (condition-variable-specific-set! variable value)
  (set-condvar-specific! (checked-condvar variable 'condition-variable-specific-set!) value))

;; Call it without interrupts. Says whether a signal came in time.
(define (await-signal variable timeout)
  (let ((thread (current-thread)))
    (define (waiters) (condvar-waiters variable))
    (dynamic-wind (lambda () (set-condvar-waiters! variable (append (waiters) (list thread))))
                  (lambda () (wait-until (lambda () (not (memq thread (waiters)))) timeout))
                  (lambda () (set-condvar-waiters! variable (delq thread (waiters)))))))

;;; Unlocks the mutex, waits for a signal, and locks it again. Gives #f if the milliseconds of
;;; `timeout` passed first.
(define (condition-variable-wait! variable mutex #!optional timeout)
  (checked-condvar variable 'condition-variable-wait!)
  (without-interrupts
   (lambda ()
     (without-thread-mutex-lock mutex
       (lambda () (await-signal variable (and (not (default-object? timeout)) timeout)))))))

;;; Like `condition-variable-wait!`, but leaves the mutex unlocked.
(define (unlock-thread-mutex-and-wait mutex variable #!optional timeout)
  (checked-condvar variable 'unlock-thread-mutex-and-wait)
  (without-interrupts
   (lambda ()
     (unlock-thread-mutex mutex)
     (await-signal variable (and (not (default-object? timeout)) timeout)))))

(define (wake-waiters variable all?)
  (without-interrupts
   (lambda ()
     (let next ()
       (let ((waiters (condvar-waiters variable)))
         (when (pair? waiters)
           (set-condvar-waiters! variable (cdr waiters))
           (signal-thread-event (car waiters) #f)
           (if (or all? (thread-dead? (car waiters))) (next))))))))

;;; Wakes the thread that has waited longest at the condition variable.
(define (condition-variable-signal! variable)
  (wake-waiters (checked-condvar variable 'condition-variable-signal!) #f))

;;; Wakes every thread that waits at the condition variable.
(define (condition-variable-broadcast! variable)
  (wake-waiters (checked-condvar variable 'condition-variable-broadcast!) #t))

(define barrier-record (make-record-type 'thread-barrier '(count opened)))
(define new-barrier (record-constructor barrier-record))
(define barrier? (record-predicate barrier-record))
(define barrier-count (record-accessor barrier-record 'count))
(define barrier-opened (record-accessor barrier-record 'opened))

;;; A barrier, which holds threads up until that many have come.
(define (make-thread-barrier count #!optional name)
  (new-barrier (guarantee exact-positive-integer? count 'make-thread-barrier)
               (make-condition-variable)))

;;; Whether the value is a barrier.
(define (thread-barrier? value)
  (barrier? value))

;;; Waits until enough threads have come to the barrier. Gives #t to the last, and #f to the others.
(define (thread-barrier-wait barrier)
  (let ((opened (barrier-opened (guarantee barrier? barrier 'thread-barrier-wait))))
    (without-interrupts
     (lambda ()
       (let ((last? (>= (+ (length (condvar-waiters opened)) 1) (barrier-count barrier))))
         (if last? (wake-waiters opened #t) (await-signal opened #f))
         last?)))))

;; `entries` is a balanced node, used by position alone.
(define mailbox-record (make-record-type 'thread-queue '(entries most changed)))
(define new-mailbox (record-constructor mailbox-record))
(define mailbox? (record-predicate mailbox-record))
(define mailbox-entries (record-accessor mailbox-record 'entries))
(define set-mailbox-entries! (record-modifier mailbox-record 'entries))
(define mailbox-most (record-accessor mailbox-record 'most))
(define mailbox-changed (record-accessor mailbox-record 'changed))

(define (mailbox-size queue)
  (branch-size (mailbox-entries queue)))

(define (mailbox-has-room? queue)
  (or (not (mailbox-most queue)) (< (mailbox-size queue) (mailbox-most queue))))

(define (change-mailbox! queue entries)
  (set-mailbox-entries! queue entries)
  (wake-waiters (mailbox-changed queue) #t))

;; Calls the thunk, without interrupts, once the queue is `ready?`. Gives #f after a `timeout`.
(define (when-mailbox ready? queue timeout caller thunk)
  (guarantee mailbox? queue caller)
  (let ((deadline (and timeout (+ (real-time-clock) timeout))))
    (without-interrupts
     (lambda ()
       (let wait ()
         (let ((left (and deadline (- deadline (real-time-clock)))))
           (cond ((ready? queue) (thunk))
                 ((and left (<= left 0)) #f)
                 (else (await-signal (mailbox-changed queue) left) (wait)))))))))

;;; A queue through which threads pass values. It holds at most `size`, if that is given.
(define (make-thread-queue #!optional size)
  (new-mailbox #f
               (and (not (default-object? size))
                    size
                    (guarantee exact-positive-integer? size 'make-thread-queue))
               (make-condition-variable)))

;;; Whether the queue holds nothing.
(define (thread-queue/empty? queue)
  (not (mailbox-entries (guarantee mailbox? queue 'thread-queue/empty?))))

;;; Drops all that the queue holds.
(define (thread-queue/empty! queue)
  (change-mailbox! (guarantee mailbox? queue 'thread-queue/empty!) #f))

(define (mailbox-add queue value timeout caller)
  (when-mailbox mailbox-has-room? queue timeout caller
    (lambda ()
      (change-mailbox! queue (branch-joined (branch #f value #f #f) (mailbox-entries queue) #f))
      value)))

;;; Adds the value at the end of the queue, once there is room, and gives it.
(define (thread-queue/queue! queue value)
  (mailbox-add queue value #f 'thread-queue/queue!))

;;; Like `thread-queue/queue!`, but gives #f at once if there is no room.
(define (thread-queue/queue-no-hang! queue value)
  (mailbox-add queue value 0 'thread-queue/queue-no-hang!))

;;; Adds the value at the front of the queue, and gives it. A full queue loses its last value.
(define (thread-queue/push! queue value)
  (when-mailbox values queue #f 'thread-queue/push!
    (lambda ()
      (let ((kept (if (mailbox-has-room? queue)
                      (mailbox-entries queue)
                      (branch-without-index (mailbox-entries queue) (- (mailbox-size queue) 1)))))
        (change-mailbox! queue (branch-joined (branch #f value #f #f) #f kept))
        value))))

(define (mailbox-first queue timeout removes? caller)
  (when-mailbox mailbox-entries queue timeout caller
    (lambda ()
      (let ((entries (mailbox-entries queue)))
        (if removes? (change-mailbox! queue (branch-without-index entries 0)))
        (branch-datum (branch-at entries 0))))))

;;; Takes the first value out of the queue, once there is one.
(define (thread-queue/dequeue! queue)
  (mailbox-first queue #f #t 'thread-queue/dequeue!))

;;; Like `thread-queue/dequeue!`, but gives #f after that many milliseconds.
(define (thread-queue/dequeue-no-hang! queue timeout)
  (mailbox-first queue timeout #t 'thread-queue/dequeue-no-hang!))

;;; The first value in the queue, once there is one.
(define (thread-queue/peek queue)
  (mailbox-first queue #f #f 'thread-queue/peek))

;;; Like `thread-queue/peek`, but gives #f after that many milliseconds.
(define (thread-queue/peek-no-hang queue timeout)
  (mailbox-first queue timeout #f 'thread-queue/peek-no-hang))
