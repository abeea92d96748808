"""From counts of terms and concepts to the matrices that estimators take."""
