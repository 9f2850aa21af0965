"""A bank of Kalman filters: each is one normal belief about several unknowns, with their full covariance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ratings.systems.joint.bank import FADE, SPREAD, Floats

Indices = NDArray[np.intp]


@dataclass
class Beliefs:
    # (filter, unknown)
    mean: Floats
    # (filter, unknown, unknown). Kept exactly symmetric, because only one triangle is stored.
    covariance: Floats

    @classmethod
    def independent(cls, mean: Floats, variance: Floats) -> "Beliefs":
        return cls(mean, variance[:, :, None] * np.eye(mean.shape[1]))

    @property
    def variance(self) -> Floats:
        return self.covariance.diagonal(axis1=1, axis2=2)

    def append(self, mean: Floats, variance: Floats) -> None:
        """Add unknowns that are independent of the others."""
        old = self.mean.shape[1]
        self.mean = np.concatenate([self.mean, mean], axis=1)
        filters, size = self.mean.shape
        grown = np.zeros((filters, size, size))
        grown[:, :old, :old] = self.covariance
        added = np.arange(old, size)
        grown[:, added, added] = variance
        self.covariance = grown

    def keep(self, unknowns: Indices) -> None:
        self.mean = self.mean.take(unknowns, axis=1)
        self.covariance = self.covariance.take(unknowns, axis=1).take(unknowns, axis=2)

    def age(self, skills: Indices, steps: Floats) -> None:
        """Let these skills drift: each fades a little towards a newcomer's, in mean and in variance."""
        kept = np.ones_like(self.mean)
        kept[:, skills] = left = np.exp(-FADE[:, None] * steps)
        self.mean *= kept
        rows = self.covariance[:, skills] * (left[:, :, None] * kept[:, None, :])
        rows[:, np.arange(len(skills)), skills] += SPREAD[:, None] ** 2 * (1 - left**2)
        self.covariance[:, skills] = rows
        self.covariance[:, :, skills] = rows.mT

    def project(self, unknowns: Indices, design: Floats) -> tuple[Floats, Floats, Floats]:
        """Of the sums `design @ unknowns`: their means, covariances, and covariances with every unknown."""
        links = design @ self.covariance[:, unknowns]
        return self.mean[:, unknowns] @ design.T, links[:, :, unknowns] @ design.T, links

    def learn(self, covariance: Floats, links: Floats, pull: Floats, precision: Floats) -> None:
        """Take in evidence about projected sums: its log likelihood's slope (`pull`) and curvature."""
        damping = np.linalg.inv(np.eye(pull.shape[1]) + precision @ covariance)
        self.mean += (links.mT @ (damping @ pull[:, :, None]))[:, :, 0]
        gain = damping @ precision
        if pull.shape[1] == 1:
            # Two teams, nearly every game: an outer product is symmetric as it stands, and much quicker.
            for matrix, row in zip(self.covariance, links[:, 0] * np.sqrt(gain[:, 0]), strict=True):
                matrix -= np.einsum("i,j->ij", row, row)
        else:
            learned = links.mT @ (gain @ links)
            self.covariance -= (learned + learned.mT) / 2
