from knockon._kernels.diffusion.calendar import Calendar as Calendar
