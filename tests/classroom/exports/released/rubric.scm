(problem 'double 3 (check "doubles" 1 (expect '(double 1) 2)))
(problem 'halve 2 (check "halves" 1 (expect '(halve 4) 2)))
