from knockon._kernels.diffusion.agenda import Agenda as Agenda
