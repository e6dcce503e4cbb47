"""What running a program needs: environments, the driver, conditions and limits."""
