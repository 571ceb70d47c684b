from knockon._kernels.tournament import Tournament as Tournament
